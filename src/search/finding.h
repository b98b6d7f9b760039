/* What a search has found, and what it wants to try. */
#pragma once

#include "search/trial.h"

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
