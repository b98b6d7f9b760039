#include "search/search.h"

#include "search/tally.h"

#define RACY_LAUNCHES 5
/* An unlikely threshold whose last_ok is too slow to repeat in one launch gets several. */
#define SLOW_CONFIRM_LAUNCHES 3
#define CAREFUL_LAUNCHES_MAX 16
#define CAREFUL_RUNGS 4
#define INTERVALS_MAX 16
#define DISCARDS_BEFORE_PATIENCE 2
#define TIMED_POINT_SECONDS 0.25
#define TIMED_COUNT_MAX 256

const char *const status_names[] = {"limit",  "bracketed", "flaky",     "none", "unsupported",
                                    "broken", "not-run",   "transient", NULL};

/* One threshold's view of the evidence. Each step below either settles its question and returns
 * TRUE, or plans the launch that will. */
typedef struct {
    const Space *space;
    const GArray *trials;
    Tallies tallies;
    GArray *ladder;
    double launch_seconds;
    Attempt *next;
    guint start, high; /* tallies: the first in view, and the lowest that failed */
} Search;

static const Tally *tally_at(const Search *search, guint index)
{
    return index < search->tallies.values->len ? TALLY_AT(&search->tallies, index) : NULL;
}

static gboolean plan(Search *search, Role role, GArray *points, guint repeated, gboolean patient)
{
    if (grows_layout(search->space)) {
        g_array_set_size(points, MIN(points->len, 1));
        repeated = 0;
    }
    patient |= search->tallies.discards >= DISCARDS_BEFORE_PATIENCE;
    *search->next = (Attempt){role, points, MIN(repeated, points->len), patient};
    return FALSE;
}

/* Zeros are left out. */
static GArray *values_of(guint64 first, guint64 second)
{
    GArray *values = values_new();
    if (first)
        g_array_append_val(values, first);
    if (second)
        g_array_append_val(values, second);
    return values;
}

static GArray *rungs_between(const Search *search, guint64 above, guint64 below)
{
    GArray *rungs = values_new();
    for (guint i = 0; i < search->ladder->len; i++)
        if (VALUE_AT(search->ladder, i) > above && VALUE_AT(search->ladder, i) < below)
            g_array_append_val(rungs, VALUE_AT(search->ladder, i));
    return rungs;
}

static gboolean climb(Search *search, guint64 above)
{
    g_autoptr(GArray) rungs = rungs_between(search, above, G_MAXUINT64);
    return rungs->len == 0 || plan(search, ROLE_CLIMB, g_steal_pointer(&rungs), 0, FALSE);
}

static gboolean is_narrow(const Search *search, guint64 low, guint64 high)
{
    return high - low <= bracket_goal(search->space, low);
}

static GArray *inner_points(const Search *search, guint64 low, guint64 high, const Tally *failing,
                            gboolean repeated)
{
    double point = predict_seconds(search->trials, low + (high - low) / 2);
    double wait = failing->failure->outcome == OUTCOME_HANG ? failing->failure->seconds : 0;
    if (repeated)
        point = MIN(point * CONFIRM_REPEATS, point + CONFIRM_SECONDS);
    return points_between(search->space, low, high, point, search->launch_seconds + wait);
}

/* Slow is not hung: a reported hang has outlasted the whole timeout. */
static gboolean make_firm(Search *search, const Tally *failing, Role role)
{
    return failing->firm || plan(search, role, values_of(failing->x, 0), 1, TRUE);
}

static gboolean confirm(Search *search, const Tally *low, const Tally *high)
{
    const Space *space = search->space;
    guint launches = space->racy ? RACY_LAUNCHES : 1, low_launches = launches;
    if (low && space->growth == GROWTH_SIZE && low->repeats < CONFIRM_REPEATS &&
        !is_likely_edge(space, high->x))
        low_launches = MAX(launches, SLOW_CONFIRM_LAUNCHES);
    gboolean low_due = low && !low->forgiven && low->confirm.passes < low_launches;
    gboolean high_due = !high->forgiven && (high->confirm.failures < launches || !high->firm);
    if (high_due && low && (low->forgiven || grows_layout(space)))
        low_due = FALSE;
    if (low_due || high_due)
        return plan(search, ROLE_CONFIRM, values_of(low_due ? low->x : 0, high_due ? high->x : 0),
                    low_due ? 1 : 0, low_due || !high->firm);

    if (!high->forgiven && !(low && low->forgiven))
        return TRUE;
    if (high->alone.failures < tally_alone_tries(high))
        return plan(search, ROLE_ALONE, values_of(high->x, 0), 0, !high->firm);
    if (low && low->alone.passes < tally_alone_tries(low))
        return plan(search, ROLE_ALONE, values_of(low->x, 0), 0, TRUE);
    return TRUE;
}

static gboolean is_dependable(const Search *search, const Tally *tally)
{
    return search->space->racy ? tally->all.passes >= RACY_LAUNCHES : tally->repeats > 0;
}

/* The ends of a flaky range are uncertain anyway, so the last percent is not worth long points. */
static gboolean is_close_enough(const Tally *low, const Tally *high)
{
    return low->seconds > COSTLY_SECONDS && high->x - low->x <= high->x / 100;
}

static gboolean narrow_carefully(Search *search, Finding *finding)
{
    const Tally *high = tally_at(search, search->high), *low = NULL;
    for (guint i = search->start; i < search->high; i++)
        if (is_dependable(search, tally_at(search, i)))
            low = tally_at(search, i);
    finding->status = STATUS_FLAKY;
    finding->last_ok = low ? low->x : 0;
    for (guint i = search->high; tally_at(search, i); i++) {
        finding->failures += tally_at(search, i)->all.failures;
        finding->tries += tally_at(search, i)->all.failures + tally_at(search, i)->all.passes;
    }

    guint budget = CAREFUL_LAUNCHES_MAX * (search->space->racy ? RACY_LAUNCHES : 1);
    g_autoptr(GArray) points = NULL;
    if (!low) {
        points = rungs_between(search, 0, high->x);
        guint kept = MIN(points->len, grows_layout(search->space) ? 1 : CAREFUL_RUNGS);
        g_array_remove_range(points, 0, points->len - kept);
        if (search->space->growth == GROWTH_ACCUMULATE && high->x > 1)
            g_array_append_val(points, (guint64){high->x - MAX(1, high->x / 500)});
    } else if (!is_narrow(search, low->x, high->x) && !is_close_enough(low, high)) {
        points = inner_points(search, low->x, high->x, high, TRUE);
    }
    if (points && points->len > 0 && search->tallies.careful_launches < budget)
        return plan(search, ROLE_CAREFUL, g_steal_pointer(&points), G_MAXUINT, FALSE);
    return make_firm(search, high, ROLE_CAREFUL);
}

static gboolean is_disputed(const Search *search)
{
    for (guint i = search->high; tally_at(search, i); i++) {
        const Tally *tally = tally_at(search, i);
        if (tally->dissent || tally->careful)
            return TRUE;
        if (search->space->keep_going && tally->all.failures == 0)
            break;
    }
    return FALSE;
}

/* Earlier points of a launch may have leaked state, which a fresh launch is free of. */
static gboolean may_be_leaked_state(const Search *search, const Tally *high)
{
    gboolean first_passed = high->first->outcome == OUTCOME_OK;
    return !search->space->racy && !high->careful && high->dissent &&
           high->dissent->role == ROLE_CONFIRM &&
           (first_passed ? high->alone.failures : high->alone.passes) == 0;
}

static gboolean find_threshold(Search *search, Finding *finding)
{
    search->high = search->start;
    while (tally_at(search, search->high) && tally_at(search, search->high)->all.failures == 0)
        search->high++;
    const Tally *high = tally_at(search, search->high);
    const Tally *low = search->high > search->start ? tally_at(search, search->high - 1) : NULL;
    finding->last_ok = low ? low->x : 0;
    if (!high) {
        finding->status = low ? STATUS_NONE : STATUS_NOT_RUN;
        return climb(search, finding->last_ok);
    }

    finding->status = STATUS_BRACKETED;
    finding->first_fail = high->x;
    finding->failure = high->failure;
    if (may_be_leaked_state(search, high))
        return plan(search, ROLE_ALONE, values_of(high->x, 0), 0, TRUE);
    if (is_disputed(search))
        return narrow_carefully(search, finding);

    guint64 floor = low ? low->x : MIN(search->space->from, high->x) - search->space->step;
    if (low ? !is_narrow(search, floor, high->x) : high->x - floor > search->space->step)
        return plan(search, ROLE_NARROW, inner_points(search, floor, high->x, high, FALSE), 0,
                    FALSE);
    if (!confirm(search, low, high))
        return FALSE;
    finding->confirmed = TRUE;
    finding->forgiven = high->forgiven || (low && low->forgiven);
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

/* Moves `start` to the first pass above the failing interval. */
static gboolean find_recovery(Search *search, Finding *finding)
{
    search->start = search->high;
    while (tally_at(search, search->start) && tally_at(search, search->start)->all.failures > 0)
        search->start++;
    const Tally *failing = tally_at(search, search->start - 1);
    const Tally *passing = tally_at(search, search->start);
    finding->last_fail = failing->x;
    finding->next_ok = passing ? passing->x : 0;
    if (!passing && !climb(search, failing->x))
        return FALSE;
    /* From the top down, since here too it is the failure that ends a launch. */
    if (passing && !is_narrow(search, failing->x, passing->x))
        return plan(search, ROLE_RECOVER,
                    reversed(inner_points(search, failing->x, passing->x, failing, FALSE)), 0,
                    FALSE);
    return make_firm(search, failing, ROLE_RECOVER);
}

static void time_again(Search *search, const Finding *lowest)
{
    const Space *space = search->space;
    g_autoptr(GArray) points = values_new();
    guint rounds = 1;
    for (guint i = 0; tally_at(search, i) && tally_at(search, i)->x <= lowest->last_ok; i++) {
        const Tally *tally = tally_at(search, i);
        if (tally->first->role != ROLE_CLIMB || tally->seconds > TIMED_POINT_SECONDS)
            continue;
        if (space->growth == GROWTH_ACCUMULATE && tally->x <= TIMED_COUNT_MAX)
            g_array_set_size(points, 0);
        else if (space->growth != GROWTH_SIZE)
            break;
        g_array_append_val(points, tally->x);
        rounds = MAX(rounds, 1 + tally->timings);
    }
    if (points->len > 0 && rounds < space->rounds && lowest->status != STATUS_FLAKY)
        plan(search, ROLE_TIMING, g_steal_pointer(&points), 0, TRUE);
}

static void drop_unless_allowed(Attempt *next, guint64 top)
{
    gboolean allowed = next->points && next->points->len > 0;
    for (guint i = 0; allowed && i < next->points->len; i++)
        allowed = VALUE_AT(next->points, i) <= top;
    if (!allowed)
        g_clear_pointer(&next->points, g_array_unref);
}

Decision search_decide(const Space *space, const GArray *trials, double launch_seconds)
{
    Decision decision = {.findings = g_array_new(FALSE, FALSE, sizeof(Finding))};
    g_autoptr(GArray) ladder = ladder_of(space);
    Search search = {space,  trials,         tallies_of(trials),
                     ladder, launch_seconds, .next = &decision.next};
    gboolean settled, goes_on;
    do {
        Finding finding = {0};
        settled = find_threshold(&search, &finding);
        goes_on =
            settled && finding.confirmed && space->keep_going && space->growth != GROWTH_ACCUMULATE;
        if (goes_on)
            settled = find_recovery(&search, &finding);
        goes_on = goes_on && settled && finding.next_ok;
        if (finding.first_fail || decision.findings->len == 0)
            g_array_append_val(decision.findings, finding);
    } while (goes_on && decision.findings->len < INTERVALS_MAX);
    if (settled)
        time_again(&search, &g_array_index(decision.findings, Finding, 0));
    drop_unless_allowed(&decision.next, space->top);
    g_array_unref(search.tallies.values);
    return decision;
}

void decision_clear(Decision *decision)
{
    g_clear_pointer(&decision->findings, g_array_unref);
    g_clear_pointer(&decision->next.points, g_array_unref);
}
