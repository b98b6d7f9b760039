/* One failure is not a threshold: the search against one-offs and leaked state. */
#include "simulation.h"

static Simulation any_axis(GRand *random, int *bits)
{
    guint64 step = (guint64[]){1, 4, 12}[g_rand_int_range(random, 0, 3)];
    switch (g_rand_int_range(random, 0, 4)) {
    case 0:
        *bits = 16;
        return (Simulation){.space = {GROWTH_ACCUMULATE, 1, 1, 70000, .top = 70000}};
    case 1:
        *bits = 7;
        return (Simulation){
            .space = {GROWTH_NODES, 2, 1, 128, 128, .racy = g_rand_boolean(random)}};
    default:
        *bits = 26;
        Simulation simulation = sizes(step, 128 * MIB);
        simulation.space.keep_going = g_rand_int_range(random, 0, 4) == 0;
        simulation.space.rounds = (guint64)g_rand_int_range(random, 1, 3);
        return simulation;
    }
}

static gboolean has_transient(const Decision *decision, guint64 x)
{
    for (guint i = 0; i < decision->transients->len; i++)
        if (g_array_index(decision->transients, Transient, i).failure->x == x)
            return TRUE;
    return FALSE;
}

static void one_offs_are_no_limits(GRand *random)
{
    int bits;
    g_auto(Simulation) simulation = any_axis(random, &bits);
    gboolean has_limit = g_rand_int_range(random, 0, 4) > 0;
    Fault fault = {has_limit ? draw(random, bits) : G_MAXUINT64, G_MAXUINT64,
                   (Outcome)g_rand_int_range(random, OUTCOME_ERROR, OUTCOME_OOM + 1),
                   .random = random};
    int points = simulation.space.growth == GROWTH_SIZE ? 60 : 8;
    for (int i = g_rand_int_range(random, 0, ONE_OFFS_MAX); i >= 0; i--)
        fault.one_offs[i] = (guint)g_rand_int_range(random, 1, points);

    const Finding *finding = simulate(&simulation, &fault);
    g_assert_cmpuint(simulation.decision.findings->len, ==, 1);
    if (has_limit) {
        assert_limit(finding, fault.from, simulation.space.step);
    } else {
        g_assert_cmpint(finding->status, ==, STATUS_NONE);
        g_assert_cmpuint(finding->last_ok, ==, simulation.space.top);
    }
    /* A hang by a short deadline that then passes was merely slow. */
    for (guint i = 0; i < simulation.trials->len; i++) {
        const Trial *trial = TRIAL_AT(simulation.trials, i);
        if (trial->outcome != OUTCOME_OK && trial->x < fault.from && !trial->provisional)
            g_assert_true(has_transient(&simulation.decision, trial->x));
    }
    g_assert_false(has_limit && has_transient(&simulation.decision, finding->first_fail));
}

static void assert_limit_and_transients(Fault *fault)
{
    g_auto(Simulation) simulation = sizes(1, GIB);
    assert_limit(simulate(&simulation, fault), fault->from, 1);
    g_assert_cmpuint(simulation.decision.transients->len, >, 0);
}

static void leak_by_many_calls(GRand *random)
{
    assert_limit_and_transients(&(Fault){draw(random, 20), G_MAXUINT64, OUTCOME_ERROR,
                                         .leaks_after = (guint)g_rand_int_range(random, 5, 20)});
}

static void leak_by_earlier_points(GRand *random)
{
    assert_limit_and_transients(&(Fault){MIB + draw(random, 28), G_MAXUINT64, OUTCOME_ERROR,
                                         .fails_later = draw(random, 18)});
}

/* Not at random, but by a counter: that looks like a leak, yet belongs to the size. */
static void every_third_call_is_flaky(GRand *random)
{
    g_auto(Simulation) simulation = sizes(1, GIB);
    Fault fault = {draw(random, 24), G_MAXUINT64, OUTCOME_CRASH, .every = 3};
    const Finding *finding = simulate(&simulation, &fault);
    g_assert_cmpint(finding->status, ==, STATUS_FLAKY);
    g_assert_cmpuint(finding->last_ok, <, fault.from);
    g_assert_cmpuint(finding->first_fail, >=, fault.from);
}

static void one_off_below_a_flaky_range(GRand *random)
{
    g_auto(Simulation) simulation = sizes(1, (guint64)1 << 50);
    Fault fault = {4096 + draw(random, 22), G_MAXUINT64, OUTCOME_CRASH, 1.0 / 3, .random = random};
    fault.one_offs[0] = (guint)g_rand_int_range(random, 1, 12);
    const Finding *finding = simulate(&simulation, &fault);
    g_assert_cmpint(finding->status, ==, STATUS_FLAKY);
    g_assert_cmpuint(finding->first_fail, >=, fault.from);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
#define PROPERTY(name, cases) add_property("/transients/" #name, name, cases)
    PROPERTY(one_offs_are_no_limits, 10000);
    PROPERTY(leak_by_many_calls, 100);
    PROPERTY(leak_by_earlier_points, 100);
    PROPERTY(every_third_call_is_flaky, 300);
    PROPERTY(one_off_below_a_flaky_range, 300);
    return g_test_run();
}
