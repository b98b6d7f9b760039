/* --dry-run: what a plan would do and cost. */
#pragma once

#include "session/session.h"

typedef struct {
    guint64 launches, nodes, memory, disk; /* the last three are the largest of any series */
    double seconds, node_seconds;
} Estimate;

/* Rough: it assumes that each series meets a limit. */
Estimate estimate_plan(const GPtrArray *planned);

/* Prints the series, their first launch lines and the estimates. */
void dry_run_print(Session *session, const GPtrArray *planned);
