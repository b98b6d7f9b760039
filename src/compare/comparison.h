/* What differs between two selections of series. */
#pragma once

#include "journal/thresholds.h"

/* A run, narrowed to one MPI or one setting where those are not NULL. */
typedef struct {
    const char *name;
    const Run *run;
    const GArray *thresholds;
    const char *mpi, *setting;
} Side;

typedef enum {
    /* Regressions. */
    CHANGE_LOWERED,
    CHANGE_NEW,
    CHANGE_WORSE,
    CHANGE_SLOWER,
    /* NEW lacks coverage. */
    CHANGE_MISSING,
    /* The rest. */
    CHANGE_GONE,
    CHANGE_RAISED,
    CHANGE_NOTE,
    CHANGE_SAME,
} ChangeKind;

extern const char *const change_names[];

/* The ratio of NEW's time to OLD's, over one band of sizes. */
typedef struct {
    const char *band;
    double ratio;
    double low, high; /* 0 with a single launch on either side */
    double log_error, freedom;
} Speed;

typedef struct {
    const Series *series; /* OLD's */
    const char *id, *name;
    const Threshold *old, *new; /* `new` may be NULL */
    ChangeKind kind;
    const char *text;
    gboolean is_speed;
    Speed speed;
    gboolean accepted;
} Change;

typedef struct {
    Side old, new;
    GArray *changes;
    guint measured, compared; /* OLD's series with a result, and those that NEW can answer */
    guint timed;              /* speed ratios that have an interval */
    GPtrArray *notes;
} Comparison;

#define CHANGE_AT(comparison, i) (&g_array_index((comparison)->changes, Change, i))

/* `tolerance` is the slowdown, as a share, beyond which speed is a regression; below 0 for never.
 */
Comparison *comparison_make(Side old, Side new, double tolerance);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

gboolean change_is_regression(const Change *change);
guint comparison_count(const Comparison *comparison, gboolean regressions);
/* "Compared 24 of 25 series: ..." */
const char *comparison_summary(const Comparison *comparison);
/* The changes other than CHANGE_SAME as a table with a header, the gravest first. */
GPtrArray *comparison_table(const Comparison *comparison);
#define COMPARISON_ALIGNMENT "lll"
