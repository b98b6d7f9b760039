/* A series' trials, summed up for each value, without the failures that have proved transient. */
#pragma once

#include "search/trial.h"

/* Which failures a search is about. */
typedef enum {
    SUBJECT_POINTS,
    SUBJECT_COUNTS, /* only wrong counts in a status */
} Subject;

typedef enum {
    STANDING_PASSES,
    STANDING_FAILS,
    STANDING_DOUBTFUL, /* it has done both, and fresh launches have not settled why */
    STANDING_ERRATIC,  /* it passes at times, and the failure has come back */
} Standing;

typedef struct {
    guint passes, failures;
} Score;

typedef struct {
    guint64 x;
    Standing standing;
    Score all, confirm, alone; /* launches; the last two by role */
    guint64 repeats;           /* passes while repeated, each repetition counted */
    guint timings;
    gboolean careful;  /* has failed while a flaky range was narrowed */
    gboolean firm;     /* has a failure that is not a provisional hang */
    gboolean split;    /* its two failures have different outcomes */
    gboolean forgiven; /* some tries disagreed, but none in a fresh launch of its own */
    double seconds;
    const Trial *first;
    const Trial *failure; /* the one to report */
} Tally;

/* The failures at one value that fresh launches have not brought back. */
typedef struct {
    const Trial *failure;
    Score score;
    gboolean leak; /* they do come back, but always after the same number of calls */
} Transient;

typedef struct {
    GArray *values;     /* Tally, rising */
    GArray *transients; /* Transient, rising */
    guint dismissed;    /* the failures in those */
    guint discards;     /* how often a provisional hang has proved to be merely slow */
    guint careful_launches;
} Tallies;

/* The result points into `trials`. */
Tallies tallies_of(const Space *space, const GArray *trials, Subject subject);
void tallies_clear(Tallies *tallies);

#define TALLY_AT(tallies, i) (&g_array_index((tallies)->values, Tally, i))
