#include "compare/evidence.h"

#include "output/failures.h"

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

guint64 rows_highest_pass(Rows rows)
{
    const Threshold *last = &rows.first[rows.count - 1];
    return last->finding.next_ok ? series_highest_pass(last->series) : last->finding.last_ok;
}

guint64 rows_highest_tried(Rows rows)
{
    const Finding *last = &rows.first[rows.count - 1].finding;
    return MAX(rows_highest_pass(rows), MAX(last->first_fail, last->last_fail));
}

const Threshold *rows_failing_at(Rows rows, guint64 x)
{
    for (const Threshold *row = rows.first; row < rows.first + rows.count; row++)
        if (row->finding.failure && x > row->finding.last_ok &&
            (!row->finding.next_ok || x < row->finding.next_ok))
            return row;
    return NULL;
}

static gboolean fails_further_up(const Threshold *row, const Trial *trial)
{
    return trial_is_on_axis(trial) && trial->outcome != OUTCOME_OK && !trial->miscount &&
           trial->x > row->finding.first_fail && trial->x <= row->finding.last_fail;
}

Spread row_spread(const Threshold *row, Rows other)
{
    const GArray *trials = row->series->found.trials;
    Spread spread = {0};
    guint firm = 0;
    for (guint i = 0; i < trials->len; i++) {
        const Trial *trial = TRIAL_AT(trials, i);
        if (!fails_further_up(row, trial) || !rows_have_passed(other, trial->x))
            continue;
        if (!spread.lowest || trial->x < spread.lowest->x)
            spread.lowest = trial;
        firm += !trial->provisional;
        spread.certain |= firm > 1 || trial->outcome == OUTCOME_WRONG;
    }
    return spread;
}

const Trial *row_wrong_data(const Threshold *row)
{
    const GArray *trials = row->series->found.trials;
    const Trial *lowest = row_corrupts(row) ? row->finding.failure : NULL;
    for (guint i = 0; i < trials->len; i++) {
        const Trial *trial = TRIAL_AT(trials, i);
        if (fails_further_up(row, trial) && trial->outcome == OUTCOME_WRONG &&
            (!lowest || trial->x < lowest->x))
            lowest = trial;
    }
    return lowest;
}

const Threshold *rows_with_wrong_data(Rows rows)
{
    for (guint i = 0; i < rows.count; i++)
        if (rows.first[i].kind == ROW_THRESHOLD && row_wrong_data(&rows.first[i]))
            return &rows.first[i];
    return NULL;
}

gboolean climb_reaches(const Threshold *new, guint64 reached, const Threshold *old, guint64 x)
{
    const Space *before = &old->series->space, *after = &new->series->space;
    gboolean both_capped = before->top < before->to && after->top < after->to && new->finished;
    return reached >= x || (both_capped && 2 * reached > x);
}

gboolean row_reaches(const Threshold *new, const Threshold *old, guint64 x)
{
    return climb_reaches(new, new->finding.last_ok, old, x);
}

gboolean row_is_chancy(const Threshold *row)
{
    return row->series->space.racy || row->finding.status == STATUS_FLAKY;
}

const Trial *worse_failure(Rows old, const Threshold *new)
{
    const Trial *wrong = row_wrong_data(new);
    const Threshold *there = rows_failing_at(old, wrong ? wrong->x : new->finding.first_fail);
    if (wrong)
        return (there ? row_wrong_data(there) != NULL : rows_with_wrong_data(old) != NULL) ? NULL
                                                                                           : wrong;
    /* How a race ends is itself a matter of chance. */
    gboolean graver =
        there && row_fails(there) && row_fails(new) && !row_is_chancy(there) &&
        !row_is_chancy(new) &&
        new->finding.last_ok < MAX(there->finding.first_fail, there->finding.last_fail) &&
        outcome_gravity(new->finding.failure->outcome) >
            outcome_gravity(there->finding.failure->outcome);
    return graver ? new->finding.failure : NULL;
}
