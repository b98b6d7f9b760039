/* Everything in a run's folder that is derived from its journal. */
#pragma once

#include "predict/prediction.h"

/* Their names in the folder; NULL-ended. */
extern const char *const output_names[];

typedef struct {
    const char *folder;
    const Run *run;
    const GArray *thresholds;
    const Catalogue *catalogue;
    const Prediction *prediction; /* for the capacity table, or NULL */
    gboolean no_plots;
} Outputs;

/* The CSV files come first. Without gnuplot the rest is written all the same, with a message. */
gboolean outputs_write(const Outputs *outputs, GError **error);
