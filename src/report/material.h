/* What the files of a run, and each section of its report, are made from. */
#pragma once

#include "predict/prediction.h"

typedef struct {
    const char *folder;
    const Run *run;
    const GArray *thresholds;
    const Catalogue *catalogue;
    const Prediction *prediction; /* for the capacity table, or NULL */
    gboolean no_plots;
} Outputs;
