#include "search/search.h"

#define RACY_LAUNCHES 5
/* An unlikely threshold whose last_ok is too slow to repeat in one launch gets several. */
#define SLOW_CONFIRM_LAUNCHES 3
#define CAREFUL_LAUNCHES_MAX 16
#define CAREFUL_RUNGS 4
#define INTERVALS_MAX 16
#define DISCARDS_BEFORE_PATIENCE 2
#define DISMISSED_BEFORE_WARINESS 3
/* Such a point is not worth the last percent of a flaky range. */
#define COSTLY_SECONDS 5
#define TIMED_POINT_SECONDS 0.25
#define TIMED_COUNT_MAX 256

const char *const status_names[] = {"limit",  "bracketed", "flaky",     "none", "unsupported",
                                    "broken", "not-run",   "transient", NULL};

/* One threshold's view of the evidence. Each step below either settles its question and returns
 * TRUE, or plans the launch that will. A launch that it only wishes for leaves it settled. */
typedef struct {
    const Space *space;
    const GArray *trials;
    Subject subject;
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
    gboolean wary = search->tallies.dismissed >= DISMISSED_BEFORE_WARINESS && role != ROLE_CAREFUL;
    if (wary && role != ROLE_CLIMB && role != ROLE_CONFIRM)
        g_array_remove_range(points, 0, points->len / 2);
    if (wary || grows_layout(search->space))
        g_array_set_size(points, MIN(points->len, 1));
    if (grows_layout(search->space))
        repeated = 0;
    patient |= search->tallies.discards >= DISCARDS_BEFORE_PATIENCE;
    g_clear_pointer(&search->next->points, g_array_unref);
    *search->next = (Attempt){role, points, MIN(repeated, points->len), patient, wary};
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

static gboolean retry(Search *search, const Tally *doubtful)
{
    return plan(search, ROLE_ALONE, values_of(doubtful->x, 0), 1, TRUE);
}

static void wish_for(Search *search, Role role, guint64 x, guint repeated)
{
    if (!search->next->points && x <= search->space->top)
        plan(search, role, values_of(x, 0), repeated, role == ROLE_ALONE);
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
    return rungs->len == 0 || search->subject == SUBJECT_COUNTS ||
           plan(search, ROLE_CLIMB, g_steal_pointer(&rungs), 0, FALSE);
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
        return plan(search, ROLE_CONFIRM, values_of(low_due ? low->x : 0, high_due ? high->x : 0),
                    low_due ? 1 : 0, low_due || !high->firm);

    /* A likely edge needs no leak to explain it, and a count is its launch's only point. */
    gboolean may_be_leak = space->growth == GROWTH_SIZE && search->subject == SUBJECT_POINTS &&
                           !is_likely_edge(space, high->x) && !has_failed_first(search, high->x);
    if (high->split || may_be_leak)
        wish_for(search, ROLE_CONFIRM, high->x, 0);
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
    if (!make_firm(search, high, ROLE_CAREFUL))
        return FALSE;
    /* The range is real, but its lowest failure may be a one-off. */
    finding->confirmed = high->all.failures > 1 || high->standing == STANDING_ERRATIC;
    if (!finding->confirmed)
        wish_for(search, ROLE_ALONE, high->x, 1);
    return TRUE;
}

static gboolean is_flaky(const Search *search)
{
    for (guint i = search->high; tally_at(search, i); i++) {
        const Tally *tally = tally_at(search, i);
        if (tally->standing == STANDING_ERRATIC || tally->careful)
            return TRUE;
        if (search->space->keep_going && tally->standing == STANDING_PASSES)
            break;
    }
    return FALSE;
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
    return plan(search, ROLE_NARROW, values_of(wanted, 0), 0, FALSE);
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
        return climb(search, finding->last_ok) && try_wanted(search, finding->last_ok, G_MAXUINT64);
    }

    finding->status = STATUS_BRACKETED;
    finding->first_fail = high->x;
    finding->failure = high->failure;
    if (is_flaky(search))
        return narrow_carefully(search, finding) && try_wanted(search, finding->last_ok, high->x);
    if (high->standing == STANDING_DOUBTFUL)
        return retry(search, high);

    guint64 floor = low ? low->x : MIN(search->space->from, high->x) - search->space->step;
    if (low ? !is_narrow(search, floor, high->x) : high->x - floor > search->space->step)
        return plan(search, ROLE_NARROW, inner_points(search, floor, high->x, high, FALSE), 0,
                    FALSE);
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
    if (failing->standing == STANDING_DOUBTFUL)
        return retry(search, failing);
    if (!make_firm(search, failing, ROLE_RECOVER))
        return FALSE;
    if (failing->all.failures < 2)
        wish_for(search, ROLE_RECOVER, failing->x, 0);
    return TRUE;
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
    if (points->len > 0 && rounds < space->rounds && lowest->status != STATUS_FLAKY &&
        search->tallies.dismissed < DISMISSED_BEFORE_WARINESS && !search->next->points)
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

/* One error or crash in MPI_Finalize may be a one-off too. A hang there is a race anyway. */
static void finalize_again(Search *search)
{
    const GArray *trials = search->trials;
    const Trial *last = trials->len ? TRIAL_AT(trials, trials->len - 1) : NULL;
    if (last && last->phase == PHASE_FINALIZE && last->outcome != OUTCOME_HANG &&
        last->launch == TRIAL_AT(trials, 0)->launch)
        wish_for(search, ROLE_CONFIRM, last->x, 0);
}

static gboolean find_intervals(Search *search, GArray *findings)
{
    const Space *space = search->space;
    gboolean settled, goes_on;
    do {
        Finding finding = {0};
        settled = find_threshold(search, &finding);
        goes_on = settled && finding.confirmed && finding.status != STATUS_FLAKY &&
                  space->keep_going && space->growth != GROWTH_ACCUMULATE;
        if (goes_on)
            settled = find_recovery(search, &finding);
        goes_on = goes_on && settled && finding.next_ok;
        if (finding.first_fail || findings->len == 0)
            g_array_append_val(findings, finding);
    } while (goes_on && findings->len < INTERVALS_MAX);
    return settled;
}

/* A wrong count ends no launch, so its search waits until the series' own is settled. */
static void find_miscount(const Search *points, Decision *decision)
{
    gboolean seen = FALSE;
    for (guint i = 0; i < points->trials->len; i++)
        seen |= TRIAL_AT(points->trials, i)->miscount;
    if (!seen)
        return;
    Attempt next = {0};
    Search search = {points->space,  points->trials,
                     SUBJECT_COUNTS, tallies_of(points->space, points->trials, SUBJECT_COUNTS),
                     points->ladder, points->launch_seconds,
                     .next = &next};
    find_threshold(&search, &decision->miscount);
    g_array_append_vals(decision->transients, search.tallies.transients->data,
                        search.tallies.transients->len);
    /* Only where the points themselves pass, or it might never get an answer. */
    drop_unless_allowed(&next, g_array_index(decision->findings, Finding, 0).last_ok);
    if (next.points && !decision->next.points)
        decision->next = next;
    else if (next.points)
        g_array_unref(next.points);
    tallies_clear(&search.tallies);
}

Decision search_decide(const Space *space, const GArray *trials, double launch_seconds)
{
    Decision decision = {.findings = g_array_new(FALSE, FALSE, sizeof(Finding))};
    g_autoptr(GArray) ladder = ladder_of(space);
    Search search = {
        space,  trials,         SUBJECT_POINTS,        tallies_of(space, trials, SUBJECT_POINTS),
        ladder, launch_seconds, .next = &decision.next};
    decision.transients = g_array_ref(search.tallies.transients);
    decision.settled = find_intervals(&search, decision.findings);
    find_miscount(&search, &decision);
    if (decision.settled) {
        finalize_again(&search);
        time_again(&search, &g_array_index(decision.findings, Finding, 0));
    }
    drop_unless_allowed(&decision.next, space->top);
    tallies_clear(&search.tallies);
    return decision;
}

void decision_clear(Decision *decision)
{
    g_clear_pointer(&decision->findings, g_array_unref);
    g_clear_pointer(&decision->transients, g_array_unref);
    g_clear_pointer(&decision->next.points, g_array_unref);
}
