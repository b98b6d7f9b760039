/* A need against a run's limits. A series counts only as far as it is like the job. */
#pragma once

#include "predict/forecast.h"

/* What the series of the need's own form say. Some probe must measure the need. */
Forecast weigh_need(const Prediction *prediction, const Need *need);
/* Adds a row for each special form that fails below the need, and that the job may be using. */
void add_side_risks(Prediction *prediction, const Need *need);
/* Adds a row for each two of the needs that come out of one pool. */
void add_shared_pools(Prediction *prediction, const Need *needs, guint count);

/* The command that measures it near enough to the target's layout. */
const char *measuring_command(const Target *target, const Need *need);
