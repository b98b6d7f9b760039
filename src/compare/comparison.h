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
    /* The evidence cannot rule one out. */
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
    const Series *series; /* OLD's, if it has one */
    const char *id, *name;
    RowKind about;
    const Threshold *old, *new; /* NULL where that side lacks the series */
    ChangeKind kind;
    const char *why;  /* for a note or missing evidence: the reason; otherwise "" */
    const char *text; /* with exact values */
    gboolean is_speed;
    Speed speed;
    gboolean accepted;
} Change;

typedef struct {
    double tolerance; /* the slowdown, as a share, that is a regression; below 0 for none */
    gboolean common;  /* only the series that both sides have planned */
} Rules;

typedef struct {
    Side old, new;
    Rules rules;
    GArray *changes;
    guint planned, compared; /* series that either side supports, and those that both answer */
    guint timed;             /* speed ratios that have an interval */
    GPtrArray *notes;
} Comparison;

#define CHANGE_AT(comparison, i) (&g_array_index((comparison)->changes, Change, i))

Comparison *comparison_make(Side old, Side new, Rules rules);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

gboolean change_is_regression(const Change *change);
/* The regressions, or else the changes with missing evidence, that are not accepted. */
guint comparison_count(const Comparison *comparison, gboolean regressions);

typedef enum { GATE_GO, GATE_NO_GO, GATE_INCOMPLETE } Gate;
/* A regression outranks missing evidence. *reason gets an interned clause. */
Gate comparison_gate(const Comparison *comparison, const char **reason);
