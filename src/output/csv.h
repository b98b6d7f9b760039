/* points.csv and thresholds.csv. docs/results.md describes their columns. */
#pragma once

#include "journal/thresholds.h"

/* Every CSV reader takes this, and unlike CRLF so do awk, cut and gnuplot. */
#define CSV_LINE_END "\n"

gboolean csv_write_both(const Run *run, const GArray *thresholds, const char *folder,
                        GError **error);

/* Starts a row with the columns series, mpi and setting, which are its key. */
void csv_key(GString *csv, const char *id, const Series *series);
/* Each appends a comma and one field; zero is an empty one. */
void csv_text(GString *csv, const char *text);
void csv_count(GString *csv, guint64 count);
void csv_real(GString *csv, double value);
void csv_flag(GString *csv, gboolean flag);
