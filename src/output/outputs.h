/* Everything in a run's folder that is derived from its journal. */
#pragma once

#include "explain/catalogue.h"
#include "journal/thresholds.h"

/* Their names in the folder; NULL-ended. */
extern const char *const output_names[];

typedef struct {
    gboolean no_plots;
} OutputOptions;

/* The CSV files come first. Without gnuplot the rest is written all the same, with a message. */
gboolean outputs_write(const Run *run, const GArray *thresholds, const Catalogue *catalogue,
                       const char *folder, const OutputOptions *options, GError **error);
