/* A series' trials, summed up for each value. */
#pragma once

#include "search/trial.h"

/* A point that takes longer is tried less often. */
#define COSTLY_SECONDS 5

typedef struct {
    guint passes, failures;
} Score;

typedef struct {
    guint64 x;
    Score all, confirm, alone; /* launches; the last two by role */
    guint64 repeats;           /* passes while repeated, each repetition counted */
    guint timings;
    gboolean careful;  /* tried while narrowing a flaky range */
    gboolean firm;     /* has a failure that is not a provisional hang */
    gboolean forgiven; /* disagreed once when confirmed, but never when alone */
    double seconds;
    const Trial *first, *dissent; /* the first trial, and the first that disagreed with it */
    const Trial *failure;         /* the one to report */
} Tally;

typedef struct {
    GArray *values; /* Tally, rising */
    guint discards; /* how often a provisional hang has proved to be merely slow */
    guint careful_launches;
} Tallies;

/* The result points into `trials`. */
Tallies tallies_of(const GArray *trials);

#define TALLY_AT(tallies, i) (&g_array_index((tallies)->values, Tally, i))

/* How many tries alone settle a disagreement about this value. */
guint tally_alone_tries(const Tally *tally);
