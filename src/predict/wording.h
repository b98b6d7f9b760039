/* A prediction for people and for programs. */
#pragma once

#include "predict/prediction.h"

/* "512 nodes x 128 = 65,536 ranks, on mpich-4.0.2" */
const char *prediction_heading(const Prediction *prediction);
/* A table with a header; its last two columns are the long ones. */
GPtrArray *prediction_table(const Prediction *prediction);
#define PREDICTION_ALIGNMENT "llrrrlll"
/* Each limit at each stage; only a header where there is one stage. */
GPtrArray *stages_table(const Prediction *prediction);
const char *stages_alignment(const Prediction *prediction);
/* All stages, and the minor rows too. */
char *prediction_csv(const Prediction *prediction);
