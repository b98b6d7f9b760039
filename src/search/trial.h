/* What a series may try, and what it has tried. Strings are interned and never NULL. */
#pragma once

#include "common/protocol.h"
#include "common/spec.h"

#include <glib.h>

typedef struct {
    Growth growth;
    guint64 from, step;
    guint64 to;               /* the end that was asked for */
    guint64 top;              /* the end that memory, disk and incidents allow; at most `to` */
    guint64 edges[EDGES_MAX]; /* 0-ended unless full */
    double resolution;        /* a share of last_ok; 0 is exact */
    guint64 rounds;           /* launches that time the ladder */
    gboolean keep_going, racy;
} Space;

/* Why a launch was made. */
typedef enum {
    ROLE_CLIMB,
    ROLE_NARROW,
    ROLE_CONFIRM,
    ROLE_ALONE,   /* one point in a fresh launch, after a disagreement */
    ROLE_CAREFUL, /* narrowing a flaky range, with every point repeated */
    ROLE_RECOVER, /* finding the upper end of a failing interval */
    ROLE_TIMING,
} Role;

extern const char *const role_names[];

/* One point, tried once. Measurements are 0 where there are none. */
typedef struct {
    guint64 x, launch;
    Outcome outcome;
    Phase phase;
    Role role;
    gboolean provisional; /* a hang by a short deadline */
    gboolean partial;     /* a pass on the way up to a higher count: not torn down */
    gboolean miscount;    /* beside a pass of the same x and launch: its status had a wrong count */
    guint64 repeats;
    double seconds; /* what it costs to run the point once */

    guint64 samples, total_bytes, page_bytes, rss_peak_bytes, fds_peak, fds_held, pinned_bytes,
        queue_pairs;
    double first_s, median_s, ci_low_s, ci_high_s, init_s;
    const char *message, *cause, *blame;
} Trial;

#define TRIAL_AT(trials, i) (&g_array_index(trials, Trial, i))

/* Whether each point is a launch with a layout of its own. */
gboolean grows_layout(const Space *space);
