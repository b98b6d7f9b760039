/* All that is known to share the memory of the job's fullest node. */
#pragma once

#include "predict/forecast.h"

void predict_node_memory(Prediction *prediction);
