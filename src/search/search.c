#include "search/search.h"

#include "search/threshold.h"

#define INTERVALS_MAX 16
#define TIMED_POINT_SECONDS 0.25
#define TIMED_COUNT_MAX 256

const char *const status_names[] = {"limit",  "bracketed", "flaky",     "none", "unsupported",
                                    "broken", "not-run",   "transient", NULL};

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
        search_plan(search, ROLE_TIMING, g_steal_pointer(&points), 0, TRUE);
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
        search_wish_for(search, ROLE_CONFIRM, last->x, 0);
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
