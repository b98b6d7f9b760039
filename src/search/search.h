/* The search: a pure function from a series' trials to its findings and its next launch. */
#pragma once

#include "search/finding.h"
#include "search/ladder.h"
#include "search/tally.h"

typedef struct {
    GArray *findings;   /* Finding: one, or one for each failing interval */
    GArray *transients; /* Transient */
    Finding miscount;   /* where a status' count goes wrong; without a failure if it never has */
    gboolean settled;   /* the findings stand; `next` may still time or describe them better */
    Attempt next;
} Decision;

/* `launch_seconds` is what a launch costs beyond its points. The findings point into `trials`. */
Decision search_decide(const Space *space, const GArray *trials, double launch_seconds);
void decision_clear(Decision *decision);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decision, decision_clear)
