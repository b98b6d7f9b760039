/* Everything in a run's folder that is derived from its journal. */
#pragma once

#include "report/material.h"

/* Their names in the folder; NULL-ended. */
extern const char *const output_names[];

/* The CSV files come first. Without gnuplot the rest is written all the same, with a message. */
gboolean outputs_write(const Outputs *outputs, GError **error);
