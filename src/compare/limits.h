/* How one series' thresholds differ. */
#pragma once

#include "compare/comparison.h"

/* A series' rows: its failing intervals, then perhaps one about MPI_Finalize. */
typedef struct {
    const Threshold *first;
    guint intervals;
    const Threshold *finalize;
} Rows;

/* Set the change's kind and text. */
void compare_limits(Change *change, Rows old, Rows new);
/* FALSE where neither side fails in MPI_Finalize. */
gboolean compare_finalize(Change *change, Rows old, Rows new);
