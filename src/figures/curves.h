/* curves.csv: what the figures draw beyond the measurements. */
#pragma once

#include "journal/run.h"

#define CURVES_CSV "curves.csv"

gboolean curves_write(const Run *run, const char *folder, GError **error);
