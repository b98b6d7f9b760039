/* The search: a pure function from a series' trials to its findings and its next launch. */
#pragma once

#include "search/ladder.h"
#include "search/tally.h"

typedef enum {
    STATUS_LIMIT,
    STATUS_BRACKETED,
    STATUS_FLAKY,
    STATUS_NONE,
    STATUS_UNSUPPORTED,
    STATUS_BROKEN,
    STATUS_NOT_RUN,
    STATUS_TRANSIENT,
} Status;

extern const char *const status_names[];

/* Values are 0 where there is none. */
typedef struct {
    Status status;
    guint64 last_ok, first_fail;
    guint64 last_fail, next_ok; /* with keep_going: the interval's upper end */
    const Trial *failure;       /* at first_fail */
    guint failures, tries;      /* launches; flaky: at first_fail and above */
    gboolean confirmed;         /* the failure has come back in a fresh launch */
    gboolean forgiven;          /* some tries disagreed, but none in a fresh launch of its own */
} Finding;

typedef struct {
    Role role;
    GArray *points;   /* in order; NULL when there is nothing left to try */
    guint repeated;   /* so many of the first points are repeated */
    gboolean patient; /* a hang must outlast the whole timeout */
    gboolean wary;    /* one call of one point, since earlier calls may leak state */
} Attempt;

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
