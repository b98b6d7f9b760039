#include "compare/limits.h"

#include "base/units.h"
#include "output/failures.h"

/* A hang in MPI_Finalize is a race, so a few in a row do not yet tell two libraries apart. */
#define FINALIZE_HANGS_TO_COUNT 5
/* An edge that moves by chance must move by this factor to have been raised. */
#define CHANCE_FACTOR 2

static Change concluded(Change change, ChangeKind kind, const char *why)
{
    change.kind = kind;
    change.why = why;
    change.text = intern_printf("%s%s%s -> %s", why, *why ? ": " : "",
                                change.old ? threshold_verdict(change.old) : "not planned",
                                change.new ? threshold_verdict(change.new) : "not planned");
    return change;
}

/* For a failure that may lie further up than the row's own words tell. */
static Change concluded_at(Change change, ChangeKind kind, const Trial *failure)
{
    if (failure == change.new->finding.failure)
        return concluded(change, kind, "");
    return concluded(change, kind,
                     intern_printf("NEW %s at %s %s, unlike OLD",
                                   failure->outcome == OUTCOME_WRONG ? "gives wrong data" : "fails",
                                   format_count(failure->x).text, change.new->series->label));
}

/* NEW has passed OLD's confirmed failure. */
static Change compare_passed(Change change)
{
    const Finding *before = &change.old->finding, *after = &change.new->finding;
    gboolean by_chance =
        after->failure
            ? row_is_chancy(change.old) &&
                  (after->last_ok < CHANCE_FACTOR * before->first_fail ||
                   after->first_fail <= series_highest_pass(change.old->series))
            : before->status == STATUS_FLAKY && after->last_ok < CHANCE_FACTOR * before->first_fail;
    if (!by_chance)
        return concluded(change, after->failure ? CHANGE_RAISED : CHANGE_GONE, "");
    return after->failure ? concluded(change, CHANGE_SAME, "")
                          : concluded(change, CHANGE_NOTE, "NEW may have passed by chance");
}

static Change compare_with_limit(Change change, Rows old, Rows new)
{
    const Finding *before = &change.old->finding, *after = &change.new->finding;
    for (const Threshold *row = new.first; row < new.first + new.count; row++) {
        const Trial *worse = worse_failure(old, row);
        if (worse) {
            change.new = row;
            return concluded_at(change, CHANGE_WORSE, worse);
        }
    }
    if (before->next_ok &&
        !climb_reaches(change.new, rows_highest_tried(new), change.old, rows_highest_pass(old)))
        return concluded(change, CHANGE_MISSING, "NEW stops short of OLD");
    if (rows_have_passed(new, before->first_fail))
        return compare_passed(change);
    if (!after->failure || change.new->series->space.from > before->first_fail)
        return concluded(change, CHANGE_MISSING, "NEW did not try where OLD fails");
    if (!row_fails(change.new) && after->last_ok < before->last_ok)
        return concluded(change, CHANGE_MISSING, "NEW's failure is not yet confirmed");
    return concluded(change, CHANGE_SAME, "");
}

/* OLD has no confirmed failure, and NEW fails nowhere that OLD has passed. */
static Change compare_without_limit(Change change, Rows new_rows)
{
    const Threshold *old = change.old, *new = change.new;
    guint64 wanted = row_is_open(old) ? old->series->space.top : old->finding.last_ok;
    if (row_is_open(old) && (new->finding.failure || !row_reaches(new, old, wanted)))
        return concluded(change, CHANGE_MISSING,
                         old->finding.failure ? "OLD's failure is not yet confirmed"
                                              : "OLD was cut short");
    if (!row_reaches(new, old, wanted) && !row_fails(new))
        return concluded(change, CHANGE_MISSING, "NEW stops short of OLD");
    if (new->finding.failure)
        return concluded(change, rows_with_wrong_data(new_rows) ? CHANGE_MISSING : CHANGE_NOTE,
                         "NEW fails beyond what OLD tried");
    return old->finding.failure
               ? concluded(change, CHANGE_NOTE, "OLD's failure is not yet confirmed")
               : concluded(change, CHANGE_SAME, "");
}

static Change compare_results(Change change, Rows old, Rows new)
{
    const Threshold *doubtful = NULL;
    change.old = old.first;
    for (guint i = 0; i < new.count; i++) {
        const Threshold *row = change.new = &new.first[i];
        if (row->finding.failure && rows_have_passed(old, row->finding.first_fail)) {
            if (row_fails(row) || row_corrupts(row))
                return concluded(change,
                                 i == 0 && row_fails(old.first) ? CHANGE_LOWERED : CHANGE_NEW, "");
            doubtful = row;
        }
        Spread spread = row_spread(row, old);
        if (spread.certain)
            return concluded_at(change, CHANGE_NEW, spread.lowest);
        doubtful = spread.lowest ? row : doubtful;
    }
    change.new = new.first;
    Change result = row_fails(old.first) ? compare_with_limit(change, old, new)
                                         : compare_without_limit(change, new);
    change.new = doubtful;
    return doubtful && !change_is_regression(&result)
               ? concluded(change, CHANGE_MISSING, "NEW's failure is not yet confirmed")
               : result;
}

/* At least one side has no result. */
static Change compare_lacking(Change change, Rows new_rows)
{
    const Threshold *old = change.old, *new = change.new;
    if (row_has_result(new)) {
        /* If NEW passes all that OLD was to try, nothing can have regressed. */
        gboolean open = old && !row_is_unsupported(old) &&
                        (new->finding.failure || !row_reaches(new, old, old->series->space.top));
        return concluded(change,
                         open || rows_with_wrong_data(new_rows) ? CHANGE_MISSING : CHANGE_NOTE,
                         row_is_unsupported(old) ? "OLD does not support it" : "only NEW ran it");
    }
    if (row_has_result(old))
        return concluded(change, CHANGE_MISSING,
                         row_is_unsupported(new) ? "NEW does not support it" : "only OLD ran it");
    if ((!old || row_is_unsupported(old)) && (!new || row_is_unsupported(new)))
        return concluded(change, CHANGE_NOTE, "neither side supports it");
    return concluded(change, CHANGE_MISSING, "run on neither side");
}

/* A side without such a row had right counts as far as it had right data. */
static Change compare_miscounts(Change change, Rows old, Rows new)
{
    Threshold right[2];
    Rows sides[2] = {old, new};
    for (int i = 0; i < 2; i++) {
        right[i] = *sides[i].first;
        right[i].finished = TRUE;
        right[i].finding = (Finding){STATUS_NONE, .last_ok = right[i].finding.last_ok};
        sides[i] = rows_of_kind(sides[i], ROW_MISCOUNT);
        if (sides[i].count == 0)
            sides[i] = (Rows){&right[i], 1};
    }
    Change result = compare_results(change, sides[0], sides[1]);
    result.old = result.old == &right[0] ? old.first : result.old;
    result.new = result.new == &right[1] ? new.first : result.new;
    return concluded(result, result.kind, result.why);
}

static gboolean always_fails_to_finalize(const Threshold *row)
{
    const Finding *finding = &row->finding;
    return finding->status == STATUS_BROKEN ||
           (finding->failures == finding->tries && finding->tries >= FINALIZE_HANGS_TO_COUNT);
}

static gboolean has_finalized(const Series *series, guint64 x)
{
    for (guint i = 0; i < series->found.launches->len; i++) {
        const Launch *launch = &g_array_index(series->found.launches, Launch, i);
        if (launch->ending == ENDING_FINISHED && (launch->x >= x || !grows_layout(&series->space)))
            return TRUE;
    }
    return FALSE;
}

static Change compare_finalize(Change change)
{
    gboolean in_new = change.new->kind == ROW_FINALIZE;
    const Threshold *failed = in_new ? change.new : change.old;
    const Threshold *other = in_new ? change.old : change.new;
    if (other->kind == ROW_FINALIZE) {
        gboolean worse = failed->finding.status == STATUS_BROKEN &&
                         other->finding.failures < other->finding.tries;
        return concluded(change, worse ? CHANGE_WORSE : CHANGE_SAME, "");
    }
    if (always_fails_to_finalize(failed) &&
        has_finalized(other->series, failed->finding.failure->x))
        return concluded(change, in_new ? CHANGE_NEW : CHANGE_GONE, "");
    return concluded(change, CHANGE_NOTE, "seen on one side only, which may be chance");
}

/* Wrong data stands for all of a side's one-off failures. */
static const Threshold *row_about(Rows rows, RowKind kind)
{
    Rows found = rows_of_kind(rows, kind);
    for (guint i = 0; i < found.count; i++)
        if (row_corrupts(&found.first[i]))
            return &found.first[i];
    return found.first ? found.first : rows.first;
}

static void compare_others(Change change, Rows old, Rows new, gboolean both, GArray *changes)
{
    change.old = row_about(old, change.about);
    change.new = row_about(new, change.about);
    gboolean in_new = rows_of_kind(new, change.about).count > 0;
    const Threshold *seen = in_new ? change.new : change.old;
    if (!seen || seen->kind != change.about)
        return;
    change.id = seen->id;
    if (change.about == ROW_TRANSIENT)
        change = in_new && row_corrupts(change.new)
                     ? concluded(change, CHANGE_NEW, "")
                     : concluded(change, CHANGE_NOTE, "a failure that did not come back");
    else if (!both)
        change = concluded(change, CHANGE_NOTE, "the other side has no result");
    else
        change = change.about == ROW_FINALIZE ? compare_finalize(change)
                                              : compare_miscounts(change, old, new);
    g_array_append_val(changes, change);
}

Coverage compare_limits(Change model, Rows old, Rows new, GArray *changes)
{
    gboolean both = old.first && new.first &&row_has_result(old.first) && row_has_result(new.first);
    Change change = both ? compare_results(model, rows_of_kind(old, ROW_THRESHOLD),
                                           rows_of_kind(new, ROW_THRESHOLD))
                         : compare_lacking(model, new);
    /* Format 1 first recorded a wrong count as wrong data. */
    const Threshold *miscount = rows_of_kind(new, ROW_MISCOUNT).first;
    if ((change.kind == CHANGE_GONE || change.kind == CHANGE_RAISED) && miscount &&
        row_corrupts(change.old) && miscount->finding.first_fail == change.old->finding.first_fail)
        change = concluded(change, CHANGE_NOTE, "NEW still reports a wrong count there");
    g_array_append_val(changes, change);
    static const RowKind others[] = {ROW_MISCOUNT, ROW_TRANSIENT, ROW_FINALIZE};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        model.about = others[i];
        compare_others(model, old, new, both, changes);
    }
    if (both && change.kind != CHANGE_MISSING)
        return COVERAGE_BOTH;
    return change.kind == CHANGE_NOTE && !row_has_result(new.first) ? COVERAGE_NEEDLESS
                                                                    : COVERAGE_PARTIAL;
}
