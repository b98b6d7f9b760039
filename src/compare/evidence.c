#include "compare/evidence.h"

Rows rows_of_kind(Rows rows, RowKind kind)
{
    Rows found = {0};
    for (guint i = 0; i < rows.count; i++)
        if (rows.first[i].kind == kind && found.count++ == 0)
            found.first = &rows.first[i];
    return found;
}

gboolean row_has_result(const Threshold *row)
{
    return row && row->finding.status != STATUS_NOT_RUN &&
           row->finding.status != STATUS_UNSUPPORTED;
}

gboolean row_is_unsupported(const Threshold *row)
{
    return row && row->finding.status == STATUS_UNSUPPORTED;
}

gboolean row_fails(const Threshold *row)
{
    const Finding *finding = &row->finding;
    return finding->failure && finding->confirmed && !finding->failure->provisional;
}

gboolean row_is_open(const Threshold *row)
{
    return !row_fails(row) && (row->finding.failure || !row->finished);
}

gboolean rows_have_passed(Rows rows, guint64 x)
{
    guint64 from = rows.first->series->space.from;
    for (guint i = 0; i < rows.count; i++) {
        const Finding *finding = &rows.first[i].finding;
        if (x >= from && x <= finding->last_ok)
            return TRUE;
        from = finding->next_ok;
    }
    return from && x >= from && x <= series_highest_pass(rows.first->series);
}

gboolean row_reaches(const Threshold *new, const Threshold *old, guint64 x)
{
    const Space *before = &old->series->space, *after = &new->series->space;
    gboolean both_capped = before->top < before->to && after->top < after->to && new->finished;
    return new->finding.last_ok >= x || (both_capped && 2 * new->finding.last_ok > x);
}

gboolean row_is_chancy(const Threshold *row)
{
    return row->series->space.racy || row->finding.status == STATUS_FLAKY;
}
