#include "common/spec.h"

static Axis axis(const Config *config)
{
    (void)config;
    Axis axis = count_axis("messages", "unexpected messages", GROWTH_SIZE, MIB);
    axis.harmful = true;
    return axis;
}

static Demand demand(const Config *config, uint64_t x, uint64_t ranks_here)
{
    (void)config;
    (void)ranks_here;
    return (Demand){.total_bytes = 8 * x, .memory = 2 * KIB * x};
}

const Spec flood_spec = {
    .name = "flood",
    .summary = "8-byte messages that arrive before their receives, then are drained",
    .params = (const Param[]){{0}},
    .least_ranks = 2,
    .axis = axis,
    .demand = demand,
};
