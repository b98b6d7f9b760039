/* What a run prints while it works and when it is done. */
#pragma once

#include "journal/run.h"

typedef struct {
    const Run *run;
    guint done, total; /* series */
    double start, shown;
    double deadline;
    gboolean terminal;
} Progress;

Progress progress_start(const Run *run, guint total, double deadline);
/* On a terminal, redraws the status line. Fits Session.on_progress. */
void progress_show(void *progress, const Series *series, guint64 x);
/* A line for a series that has ended. */
void progress_report(Progress *progress, const Series *series);
void progress_clear(const Progress *progress);
