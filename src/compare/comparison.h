/* What differs between two selections of series. */
#pragma once

#include "compare/change.h"

/* A run, narrowed to one MPI or one setting where those are not NULL. */
typedef struct {
    const char *name;
    const Run *run;
    const GArray *thresholds;
    const char *mpi, *setting;
} Side;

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

/* The regressions, or else the changes with missing evidence, that are not accepted. */
guint comparison_count(const Comparison *comparison, gboolean regressions);

typedef enum { GATE_GO, GATE_NO_GO, GATE_INCOMPLETE } Gate;
/* A regression outranks missing evidence. *reason gets an interned clause. */
Gate comparison_gate(const Comparison *comparison, const char **reason);
