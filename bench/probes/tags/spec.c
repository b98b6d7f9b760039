#include "common/spec.h"

static Axis axis(const Config *config)
{
    (void)config;
    Axis axis = count_axis("tag", "tag value", GROWTH_SIZE, INT32_MAX);
    /* The standard promises 15 bits, and libraries give a whole number of them. */
    for (int bits = 15; bits < 31; bits++)
        axis_add_edge(&axis, (uint64_t)1 << bits);
    return axis;
}

static Demand demand(const Config *config, uint64_t x, uint64_t ranks_here)
{
    (void)x;
    (void)ranks_here;
    return (Demand){.total_bytes = 64 * config_ranks(config)};
}

const Spec tags_spec = {
    .name = "tags",
    GAUGES({"tag", ""}),
    .summary = "the largest tag that is accepted and matched in full",
    .params = (const Param[]){{0}},
    .least_ranks = 1,
    .axis = axis,
    .demand = demand,
};
