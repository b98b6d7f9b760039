#include "compare/limits.h"

#include "base/units.h"
#include "output/summary.h"

/* A hang in MPI_Finalize is a race, so a few in a row do not yet tell two libraries apart. */
#define FINALIZE_HANGS_TO_COUNT 5

static void conclude(Change *change, ChangeKind kind, const char *why)
{
    change->kind = kind;
    change->text = intern_printf("%s%s%s -> %s", why, *why ? ": " : "",
                                 threshold_verdict(change->old), threshold_verdict(change->new));
}

/* A hang that only a short deadline has seen may be slowness. */
static gboolean fails(const Threshold *row)
{
    return row->finding.failure && !row->finding.failure->provisional;
}

static guint64 highest_pass(const Series *series)
{
    guint64 highest = 0;
    for (guint i = 0; i < series->found.trials->len; i++)
        if (TRIAL_AT(series->found.trials, i)->outcome == OUTCOME_OK)
            highest = MAX(highest, TRIAL_AT(series->found.trials, i)->x);
    return highest;
}

static gboolean has_passed(Rows rows, guint64 x)
{
    guint64 from = rows.first->series->space.from;
    for (guint i = 0; i < rows.intervals; i++) {
        const Finding *finding = &rows.first[i].finding;
        if (x >= from && x <= finding->last_ok)
            return TRUE;
        from = finding->next_ok;
    }
    return from && x >= from && x <= highest_pass(rows.first->series);
}

static gboolean is_worse(const Threshold *old, const Threshold *new, gboolean same_place)
{
    Outcome before = old->finding.failure->outcome, after = new->finding.failure->outcome;
    /* How a race ends is itself a matter of chance. */
    gboolean chancy = old->series->space.racy || old->finding.status == STATUS_FLAKY ||
                      new->finding.status == STATUS_FLAKY;
    return outcome_gravity(after) > outcome_gravity(before) &&
           (after == OUTCOME_WRONG || (same_place && !chancy));
}

/* NEW says nothing about sizes that OLD has a result for. */
static gboolean falls_short(Rows old, Rows new)
{
    const Finding *before = &old.first->finding, *after = &new.first->finding;
    guint64 new_from = new.first->series->space.from;
    if (new_from > old.first->series->space.from && !fails(new.first) && fails(old.first) &&
        new_from > before->first_fail)
        return TRUE;
    if (!fails(new.first))
        return after->last_ok < (fails(old.first) ? before->first_fail : before->last_ok);
    gboolean settled = after->confirmed || (after->status == STATUS_FLAKY && new.first->finished);
    return after->last_ok < before->last_ok && !settled;
}

void compare_limits(Change *change, Rows old, Rows new)
{
    for (guint i = 0; i < new.intervals; i++) {
        if (fails(&new.first[i]) && has_passed(old, new.first[i].finding.first_fail)) {
            change->new = &new.first[i];
            conclude(change, i == 0 && fails(old.first) ? CHANGE_LOWERED : CHANGE_NEW, "");
            return;
        }
    }
    gboolean both_fail = fails(old.first) && fails(new.first);
    gboolean fixed = fails(old.first) && has_passed(new, old.first->finding.first_fail);
    if (both_fail && is_worse(old.first, new.first, !fixed))
        conclude(change, CHANGE_WORSE, "");
    else if (fixed)
        conclude(change, both_fail ? CHANGE_RAISED : CHANGE_GONE, "fixed");
    else if (falls_short(old, new))
        conclude(change, CHANGE_MISSING, intern_printf("cut short (%s)", new.first->message));
    else if (fails(new.first) && !both_fail)
        conclude(change, CHANGE_NOTE, "fails beyond what OLD tried");
    else
        conclude(change, CHANGE_SAME, "");
}

static guint finalize_failures(const Series *series)
{
    guint count = 0;
    for (guint i = 0; i < series->found.trials->len; i++)
        count += TRIAL_AT(series->found.trials, i)->phase == PHASE_FINALIZE;
    return count;
}

static gboolean has_finalized(const Series *series, guint64 x)
{
    for (guint i = 0; i < series->found.launches->len; i++) {
        const Launch *launch = &g_array_index(series->found.launches, Launch, i);
        if (launch->ending == ENDING_FINISHED && launch->x >= x)
            return TRUE;
    }
    return FALSE;
}

gboolean compare_finalize(Change *change, Rows old, Rows new)
{
    if (!old.finalize && !new.finalize)
        return FALSE;
    change->id = (old.finalize ? old.finalize : new.finalize)->id;
    change->old = old.finalize ? old.finalize : old.first;
    change->new = new.finalize ? new.finalize : new.first;
    const Finding *after = &change->new->finding;
    gboolean dependable = new.finalize && after->status != STATUS_FLAKY &&
                          (after->failure->outcome != OUTCOME_HANG ||
                           finalize_failures(new.first->series) >= FINALIZE_HANGS_TO_COUNT);
    if (old.finalize && new.finalize)
        conclude(change, CHANGE_SAME, "");
    else if (dependable && has_finalized(old.first->series, after->first_fail))
        conclude(change, CHANGE_NEW, "");
    else
        conclude(change, CHANGE_NOTE, "seen on one side only, which may be chance");
    return TRUE;
}
