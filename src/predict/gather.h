/* A gathered field: where its int arguments wrap is arithmetic, and the same for every MPI. */
#pragma once

#include "predict/forecast.h"

void predict_gather(Prediction *prediction);
/* Of the target's field, or 0. */
double field_bytes(const Target *target);
