/* Descriptors, memory, queue pairs and set-up time at the job's layout, against their limits. */
#pragma once

#include "predict/forecast.h"

void predict_resources(Prediction *prediction);
