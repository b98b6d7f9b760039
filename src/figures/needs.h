/* needs.csv: how each near need of a watched job grows, for plots/needs.gp. */
#pragma once

#include "predict/forecast.h"

#define NEEDS_CSV "needs.csv"

/* `prediction` may be NULL, which gives a header alone. */
gboolean needs_write(const Prediction *prediction, const char *folder, GError **error);
