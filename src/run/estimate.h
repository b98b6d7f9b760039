/* What a plan will cost, before anything has been launched. */
#pragma once

#include "journal/run.h"
#include "site/site.h"

typedef struct {
    guint64 launches, memory, disk; /* the last two are the most of any series, memory a node */
    double seconds;                 /* from start to end, with launches side by side */
    Cost cost;
} Estimate;

/* Rough: it assumes that each series runs to its end, or to where an int wraps, and fails there.
 * `parallel` is the most launches at once, or 0. */
Estimate estimate_plan(const GPtrArray *planned, const Site *site, guint64 parallel);
