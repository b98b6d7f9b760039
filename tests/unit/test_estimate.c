#include "made_rows.h"
#include "run/estimate.h"

/* Eight series of `ppn` ranks on one node of 2 cores; `nodes` is 0 for a lone machine. */
static Estimate estimate_for(guint nodes, guint64 ppn, guint64 parallel)
{
    g_auto(MadeRows) made = made_rows_new();
    for (int i = 0; i < 8; i++)
        made_rows_add(&made, "a", "one", (MadeRow){.status = STATUS_NOT_RUN})->ppn = ppn;
    g_autoptr(GPtrArray) hosts = g_ptr_array_new();
    g_ptr_array_set_size(hosts, (int)nodes);
    return estimate_plan(made.run->series, &(Site){.hosts = hosts, .cores = 2}, parallel);
}

static void test_crowding_costs_time_and_memory(void)
{
    Estimate few = estimate_for(0, 2, 0), many = estimate_for(0, 256, 0);
    g_assert_cmpfloat(many.seconds, >, 50 * few.seconds);
    /* What the probe allocates, and 1.5 GiB that 256 idle ranks were measured to take. */
    g_assert_cmpuint(many.memory, >, 256 * 16 * KIB * MADE_TOP + 3 * GIB / 2);
}

static void test_launches_side_by_side(void)
{
    Estimate four = estimate_for(4, 2, 0), in_turn = estimate_for(4, 2, 1);
    g_assert_cmpfloat(four.seconds, <, 0.35 * in_turn.seconds);
    g_assert_cmpfloat(four.cost.node_seconds, ==, 4 * four.seconds);
    g_assert_cmpfloat(four.cost.busy_node_seconds, ==, in_turn.cost.busy_node_seconds);
    /* More nodes than series are only idle. */
    g_assert_cmpfloat(estimate_for(64, 2, 0).seconds, ==, estimate_for(16, 2, 0).seconds);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/estimate/crowding", test_crowding_costs_time_and_memory);
    g_test_add_func("/estimate/side-by-side", test_launches_side_by_side);
    return g_test_run();
}
