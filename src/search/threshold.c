#include "search/threshold.h"

#include "search/flaky.h"

/* An unlikely threshold whose last_ok is too slow to repeat in one launch gets several. */
#define SLOW_CONFIRM_LAUNCHES 3

/* As the first point of a launch, where no other can have leaked state. */
static gboolean has_failed_first(const Search *search, guint64 x)
{
    guint64 launch = 0;
    for (guint i = 0; i < search->trials->len; i++) {
        const Trial *trial = TRIAL_AT(search->trials, i);
        if (!trial_is_on_axis(trial))
            continue;
        if (trial->x == x && trial->outcome != OUTCOME_OK && (i == 0 || trial->launch != launch))
            return TRUE;
        launch = trial->launch;
    }
    return FALSE;
}

static gboolean confirm(Search *search, const Tally *low, const Tally *high)
{
    const Space *space = search->space;
    guint launches = space->racy ? RACY_LAUNCHES : 1, low_launches = launches;
    if (low && space->growth == GROWTH_SIZE && low->repeats < CONFIRM_REPEATS &&
        !is_likely_edge(space, high->x))
        low_launches = MAX(launches, SLOW_CONFIRM_LAUNCHES);
    gboolean low_due = low && !low->forgiven && low->confirm.passes < low_launches;
    gboolean high_due =
        !high->firm ||
        (!high->forgiven && (high->confirm.failures < launches || high->all.failures < 2));
    if (high_due && grows_layout(space))
        low_due = FALSE;
    if (low_due || high_due)
        return search_plan(search, ROLE_CONFIRM,
                           values_of(low_due ? low->x : 0, high_due ? high->x : 0), low_due ? 1 : 0,
                           low_due || !high->firm);

    /* A likely edge needs no leak to explain it, and a count is its launch's only point. */
    gboolean may_be_leak = space->growth == GROWTH_SIZE && search->subject == SUBJECT_POINTS &&
                           !is_likely_edge(space, high->x) && !has_failed_first(search, high->x);
    if (high->split || may_be_leak)
        search_wish_for(search, ROLE_CONFIRM, high->x, 0);
    return TRUE;
}

/* The ladder has the wanted value too, but a resumed run may want another. A count passes through
 * all below it. */
static gboolean try_wanted(Search *search, guint64 last_ok, guint64 below)
{
    const Space *space = search->space;
    guint64 wanted = space->wanted;
    if (wanted < space->from || wanted > space->top || wanted >= below || search->start > 0 ||
        search->subject == SUBJECT_COUNTS ||
        (space->growth == GROWTH_ACCUMULATE && wanted <= last_ok))
        return TRUE;
    for (guint i = 0; tally_at(search, i); i++)
        if (tally_at(search, i)->x == wanted)
            return TRUE;
    return search_plan(search, ROLE_NARROW, values_of(wanted, 0), 0, FALSE);
}

gboolean find_threshold(Search *search, Finding *finding)
{
    search->high = search->start;
    while (tally_at(search, search->high) && tally_at(search, search->high)->all.failures == 0)
        search->high++;
    const Tally *high = tally_at(search, search->high);
    const Tally *low = search->high > search->start ? tally_at(search, search->high - 1) : NULL;
    finding->last_ok = low ? low->x : 0;
    if (!high) {
        finding->status = low ? STATUS_NONE : STATUS_NOT_RUN;
        return search_climb(search, finding->last_ok) &&
               try_wanted(search, finding->last_ok, G_MAXUINT64);
    }

    finding->status = STATUS_BRACKETED;
    finding->first_fail = high->x;
    finding->failure = high->failure;
    if (is_flaky(search))
        return narrow_carefully(search, finding) && try_wanted(search, finding->last_ok, high->x);
    if (high->standing == STANDING_DOUBTFUL)
        return search_retry(search, high);

    guint64 floor = low ? low->x : MIN(search->space->from, high->x) - search->space->step;
    if (low ? !search_is_narrow(search, floor, high->x) : high->x - floor > search->space->step)
        return search_plan(search, ROLE_NARROW, inner_points(search, floor, high->x, high, FALSE),
                           0, FALSE);
    if (!try_wanted(search, finding->last_ok, high->x) || !confirm(search, low, high))
        return FALSE;
    finding->confirmed = TRUE;
    finding->forgiven = high->forgiven;
    if (!low)
        finding->status = STATUS_BROKEN;
    else if (high->x - low->x <= search->space->step)
        finding->status = STATUS_LIMIT;
    return TRUE;
}

static GArray *reversed(GArray *values)
{
    for (guint i = 0, j = values->len; i + 1 < j; i++, j--) {
        guint64 value = VALUE_AT(values, i);
        VALUE_AT(values, i) = VALUE_AT(values, j - 1);
        VALUE_AT(values, j - 1) = value;
    }
    return values;
}

gboolean find_recovery(Search *search, Finding *finding)
{
    search->start = search->high;
    while (tally_at(search, search->start) && tally_at(search, search->start)->all.failures > 0)
        search->start++;
    const Tally *failing = tally_at(search, search->start - 1);
    const Tally *passing = tally_at(search, search->start);
    finding->last_fail = failing->x;
    finding->next_ok = passing ? passing->x : 0;
    if (!passing && !search_climb(search, failing->x))
        return FALSE;
    /* From the top down, since here too it is the failure that ends a launch. */
    if (passing && !search_is_narrow(search, failing->x, passing->x))
        return search_plan(search, ROLE_RECOVER,
                           reversed(inner_points(search, failing->x, passing->x, failing, FALSE)),
                           0, FALSE);
    if (failing->standing == STANDING_DOUBTFUL)
        return search_retry(search, failing);
    if (!search_make_firm(search, failing, ROLE_RECOVER))
        return FALSE;
    if (failing->all.failures < 2)
        search_wish_for(search, ROLE_RECOVER, failing->x, 0);
    return TRUE;
}
