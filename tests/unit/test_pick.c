/* The real search and the real choice of what runs next, on simulated clusters. */
#include "planned.h"
#include "schedule/pick.h"
#include "simulation.h"

/* The mean seconds of a launch, and where the series fails, as `acceptance` recorded them for MPICH
 * 4.0.2 on a lone machine. The first row that fits counts. */
static const struct {
    const char *probe, *param;
    double seconds;
    guint64 fails_from;
} recorded[] = {
    {"rma-windows", "", 1.47, 2047},
    {"communicators", "", 0.58, 2047},
    {"gatherv", "fill=dense", 22.9, G_MAXUINT64},
    {"gatherv", "addressing=bytes", 0.19, GIB},
    {"gatherv", "addressing=elements", 0.25, 4 * GIB},
    {"gatherv", "", 0.49, G_MAXUINT64},
    {"io-read", "grow=offset", 0.05, 4 * GIB},
    {"requests", "", 0.39, 262153},
    {"tags", "", 1.15, 268435456},
    {"collective", "op=bcast", 20.5, G_MAXUINT64},
    {"collective", "", 5.7, G_MAXUINT64},
    {"connect", "", 0.97, G_MAXUINT64},
    {"", "", 0.14, G_MAXUINT64},
};

typedef struct {
    Series *series;
    Simulation search;
    Fault fault;
    double launch_seconds, ends; /* 0 while it does not run */
    double shared_seconds;
    Bid bid;
} Runner;

typedef struct {
    double seconds;
    double bound; /* node-seconds over nodes, or the longest series */
    /* Nothing overlaps a launch that has the whole machine, so these two add up. */
    double exclusive, shared_bound;
    guint unstarted;
} Timing;

static Runner runner_of(Series *series)
{
    size_t row = 0;
    while (*recorded[row].probe && (!g_str_equal(recorded[row].probe, series->probe) ||
                                    !strstr(series->params, recorded[row].param)))
        row++;
    return (Runner){series,
                    {series->space, .trials = g_array_ref(series->found.trials)},
                    {recorded[row].fails_from, G_MAXUINT64, .outcome = OUTCOME_CRASH},
                    .launch_seconds = recorded[row].seconds};
}

static Room room_at(const GArray *runners, guint64 nodes, guint64 parallel)
{
    Room room = {.units = nodes, .free_units = nodes, .most_running = parallel};
    for (guint i = 0; i < runners->len; i++) {
        const Runner *runner = &g_array_index(runners, Runner, i);
        if (!runner->ends)
            continue;
        g_assert_cmpuint(runner->bid.units, <=, room.free_units);
        room.free_units -= runner->bid.units;
        room.held_alone |= runner->bid.alone;
        room.running++;
    }
    g_assert_cmpuint(room.running, <=, room.held_alone ? 1 : parallel);
    return room;
}

static Runner *pick_runner(GArray *runners, const Room *room)
{
    g_autoptr(GArray) bids = g_array_new(FALSE, FALSE, sizeof(Bid));
    g_autoptr(GPtrArray) bidders = g_ptr_array_new();
    for (guint i = 0; i < runners->len; i++) {
        Runner *runner = &g_array_index(runners, Runner, i);
        Decision *decision = &runner->search.decision;
        if (!decision->findings)
            *decision = search_decide(&runner->series->space, runner->search.trials, 1);
        if (runner->ends || !decision->next.points || *runner->series->reach.obstacle)
            continue;
        runner->bid = bid_for(runner->series, decision, room, i, 1);
        g_array_append_val(bids, runner->bid);
        g_ptr_array_add(bidders, runner);
    }
    int picked = pick_next((Bid *)bids->data, bids->len, room);
    return picked < 0 ? NULL : bidders->pdata[picked];
}

static Timing simulate_run(const char *words, guint64 nodes, guint64 parallel)
{
    g_autoptr(Run) run = planned_run(words, nodes, 2);
    g_autoptr(GArray) runners = g_array_new(FALSE, FALSE, sizeof(Runner));
    FOR_EACH_SERIES (series, run)
        g_array_append_vals(runners, (Runner[]){runner_of(series)}, 1);
    Timing timing = {0};
    for (;;) {
        Room room = room_at(runners, nodes, parallel);
        Runner *runner = pick_runner(runners, &room);
        if (runner) {
            simulate_launch(&runner->search, &runner->fault, &runner->search.decision.next);
            decision_clear(&runner->search.decision);
            runner->ends = timing.seconds + runner->launch_seconds;
            double share = (double)runner->bid.units / (double)nodes;
            timing.bound += runner->launch_seconds * share;
            if (runner->bid.alone || runner->bid.units == nodes) {
                timing.exclusive += runner->launch_seconds;
            } else {
                timing.shared_bound += runner->launch_seconds * share;
                runner->shared_seconds += runner->launch_seconds;
            }
            continue;
        }
        for (guint i = 0; i < runners->len; i++) {
            Runner *other = &g_array_index(runners, Runner, i);
            if (other->ends && (!runner || other->ends < runner->ends))
                runner = other;
        }
        if (!runner)
            break;
        timing.seconds = runner->ends;
        runner->ends = 0;
    }
    for (guint i = 0; i < runners->len; i++) {
        Runner *runner = &g_array_index(runners, Runner, i);
        timing.bound = MAX(timing.bound, runner->launch_seconds * runner->search.launches);
        timing.shared_bound = MAX(timing.shared_bound, runner->shared_seconds);
        timing.unstarted += runner->search.launches == 0;
        simulation_clear(&runner->search);
    }
    return timing;
}

static void test_acceptance_fills_the_machine(void)
{
    for (guint64 nodes = 16; nodes <= 4096; nodes *= 16) {
        Timing timing = simulate_run("--plan acceptance", nodes, 256);
        double least = timing.exclusive + timing.shared_bound;
        g_test_message(
            "acceptance on %d nodes: %.0f s; %.2fx node-seconds over nodes or the longest "
            "series, %.2fx the least that any order can take, %.2fx --parallel 1",
            (int)nodes, timing.seconds, timing.seconds / timing.bound, timing.seconds / least,
            timing.seconds / simulate_run("--plan acceptance", nodes, 1).seconds);
        g_assert_cmpfloat(timing.seconds, <=, 1.1 * least);
        g_assert_cmpuint(timing.unstarted, ==, 0);
    }
}

static void test_parallel_is_a_cap(void)
{
    const char *eight =
        "gatherv --nodes 1 --to 64 --set datatype=char,int,float,double --set root=first,last";
    double one = simulate_run(eight, 4, 1).seconds;
    g_assert_cmpfloat_with_epsilon(simulate_run(eight, 4, 2).seconds, one / 2, 1e-9);
    g_assert_cmpfloat_with_epsilon(simulate_run(eight, 4, 256).seconds, one / 4, 1e-9);
}

static void test_what_runs_alone(void)
{
    static const struct {
        const char *words;
        gboolean alone;
    } cases[] = {
        {"gatherv --nodes 1", FALSE},
        {"gatherv --nodes 1 --rounds 3", TRUE},
        {"connect", TRUE},
        {"flood --nodes 1", TRUE},
        {"io-read --nodes 1", TRUE},
        {"io-read --nodes 1 --set grow=offset", FALSE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = planned_run(cases[i].words, 8, 2);
        const Series *series = run->series->pdata[0];
        g_auto(Decision) decision = search_decide(&series->space, series->found.trials, 1);
        if (bid_for(series, &decision, &(Room){.units = 8}, 0, 1).alone != cases[i].alone)
            g_error("%s", cases[i].words);
    }
}

#define BID(size, kind, ...)                                  \
    {                                                         \
        .units = size, .urgency = URGENCY_##kind, __VA_ARGS__ \
    }
#define ROOM(free, busy, ...)                                                           \
    {                                                                                   \
        .units = 4, .free_units = free, .running = busy, .most_running = 9, __VA_ARGS__ \
    }

// clang-format off
static const struct {
    const char *name;
    Bid bids[2];
    Room room;
    int picked;
} picks[] = {
    {"plan order", {BID(1, FIRST_CLIMB, .place = 2), BID(1, POLISH, .place = 1)}, ROOM(4, 0), 1},
    {"first climbs first", {BID(1, FIRST_CLIMB, .place = 2), BID(1, SEARCH, .place = 1)}, ROOM(4, 0, .seconds_left = 9), 0},
    {"least spent first", {BID(1, SEARCH, .spent_seconds = 5), BID(1, SEARCH, .place = 1, .spent_seconds = 1)}, ROOM(4, 0, .seconds_left = 9), 1},
    {"fills a gap", {BID(4, SEARCH), BID(1, SEARCH, .place = 1)}, ROOM(3, 1), 1},
    {"but not before a first climb", {BID(4, FIRST_CLIMB), BID(1, SEARCH, .place = 1)}, ROOM(3, 1, .seconds_left = 9), -1},
    {"too long for the time", {BID(1, FIRST_CLIMB, .least_seconds = 10), BID(1, POLISH, .place = 1)}, ROOM(4, 0, .seconds_left = 9), 1},
    {"no memory", {BID(1, SEARCH, .memory = 9), BID(1, SEARCH, .place = 1, .memory = 2)}, ROOM(3, 1, .free_memory = 5), 1},
    {"alone waits", {BID(1, SEARCH, .alone = TRUE), BID(4, SEARCH)}, ROOM(3, 1), -1},
    {"alone is left alone", {BID(1, SEARCH), BID(1, SEARCH)}, ROOM(3, 1, .held_alone = TRUE), -1},
    {"alone waits for a finalize", {BID(1, SEARCH, .alone = TRUE), BID(4, SEARCH, .place = 1)}, ROOM(4, 0, .lingering = 1), 1},
};
// clang-format on

static void test_picks(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(picks); i++)
        if (pick_next(picks[i].bids, 2, &picks[i].room) != picks[i].picked)
            g_error("%s", picks[i].name);
}

static void test_slices(void)
{
    Bid bids[] = {BID(4, FIRST_CLIMB), BID(4, SEARCH, .least_seconds = 40), BID(2, FIRST_CLIMB),
                  BID(4, POLISH)};
    g_assert_cmpfloat(pick_slice(bids, 4, 0, &(Room)ROOM(4, 0, .seconds_left = 100)), ==, 40);
    g_assert_cmpfloat(pick_slice(bids, 4, 1, &(Room)ROOM(4, 0, .seconds_left = 100)), ==, 80);
    g_assert_cmpfloat(pick_slice(bids, 1, 0, &(Room)ROOM(4, 0, .seconds_left = 100)), ==, 0);
    g_assert_cmpfloat(pick_slice(bids, 4, 0, &(Room)ROOM(4, 0)), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pick/acceptance_fills_the_machine", test_acceptance_fills_the_machine);
    g_test_add_func("/pick/parallel_is_a_cap", test_parallel_is_a_cap);
    g_test_add_func("/pick/what_runs_alone", test_what_runs_alone);
    g_test_add_func("/pick/picks", test_picks);
    g_test_add_func("/pick/slices", test_slices);
    return g_test_run();
}
