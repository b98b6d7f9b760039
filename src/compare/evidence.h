/* What one side's rows show for certain. */
#pragma once

#include "journal/thresholds.h"

/* Rows of one series; none where the side lacks it. */
typedef struct {
    const Threshold *first;
    guint count;
} Rows;

/* Those of one kind lie together. */
Rows rows_of_kind(Rows rows, RowKind kind);
/* Whether x lies outside every failing interval, and within what has passed. */
gboolean rows_have_passed(Rows rows, guint64 x);

/* These two take NULL. */
gboolean row_has_result(const Threshold *row);
gboolean row_is_unsupported(const Threshold *row);

/* Its failure is confirmed. */
gboolean row_fails(const Threshold *row);
/* It has not found a limit, nor shown that there is none in its range. */
gboolean row_is_open(const Threshold *row);
/* Its edge moves from launch to launch. */
gboolean row_is_chancy(const Threshold *row);
/* Whether `new` has passed up to x. A cap follows the free memory, so where both climbs end at
 * one, more than half of x will do. */
gboolean row_reaches(const Threshold *new, const Threshold *old, guint64 x);
