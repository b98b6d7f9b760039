/* The needs that the user has stated. */
#pragma once

#include "predict/forecast.h"

/* Adds their rows: against the run's limits, and against the range of the calls' int arguments. */
void predict_typed_needs(Prediction *prediction);
