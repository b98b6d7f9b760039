/* The needs of a watched job, against MPI's int arguments and against a run's limits. */
#pragma once

#include "predict/forecast.h"

void predict_watched(Prediction *prediction);
