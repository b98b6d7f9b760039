/* A need against a run's limits, as rows of a prediction. */
#pragma once

#include "predict/forecast.h"

/* What the series of the need's own form say. Some probe must measure the need. */
Forecast weigh_need(const Prediction *prediction, const Need *need);
/* Adds a row for each special form that fails below the need, and that the job may be using. */
void add_side_risks(Prediction *prediction, const Need *need);
/* Adds a row for each two of the needs that come out of one pool. */
void add_shared_pools(Prediction *prediction, const Need *needs, guint count);
