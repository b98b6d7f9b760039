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

/* The highest value that is known to pass; and the highest that is known either way. */
guint64 rows_highest_pass(Rows rows);
guint64 rows_highest_tried(Rows rows);
/* The row whose failing interval holds x, or NULL. */
const Threshold *rows_failing_at(Rows rows, guint64 x);

/* The failures in a row's interval, after its first, at values that the other side has passed. */
typedef struct {
    const Trial *lowest; /* or NULL */
    gboolean certain;    /* it has come back, or is wrong data */
} Spread;
Spread row_spread(const Threshold *row, Rows other);
/* The lowest wrong data anywhere in its interval, or NULL. */
const Trial *row_wrong_data(const Threshold *row);
/* The first row that has any, or NULL. */
const Threshold *rows_with_wrong_data(Rows rows);

/* These two take NULL. */
gboolean row_has_result(const Threshold *row);
gboolean row_is_unsupported(const Threshold *row);

/* Its failure is confirmed. */
gboolean row_fails(const Threshold *row);
/* It has not found a limit, nor shown that there is none in its range. */
gboolean row_is_open(const Threshold *row);
/* Its edge moves from launch to launch. */
gboolean row_is_chancy(const Threshold *row);
/* Whether `new`, which has come to `reached`, has come as far as x. A cap follows the free memory,
 * so where both climbs end at one, more than half of x will do. */
gboolean climb_reaches(const Threshold *new, guint64 reached, const Threshold *old, guint64 x);
/* The same for its passes. */
gboolean row_reaches(const Threshold *new, const Threshold *old, guint64 x);

/* NEW's failure in this row that is graver than OLD's, or NULL. */
const Trial *worse_failure(Rows old, const Threshold *new);
