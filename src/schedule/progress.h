/* What a run prints while it works. */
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
/* On a terminal, redraws the status line; in a log, adds it where that has long been silent. The
 * series is one of `running` that are under way. */
void progress_show(Progress *progress, const Series *series, guint64 x, guint running);
void progress_say(Progress *progress, const char *text);
/* A line for a series that has ended. */
void progress_report(Progress *progress, const Series *series);
void progress_clear(const Progress *progress);
