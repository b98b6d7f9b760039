#include "common/spec.h"

static Axis axis(const Config *config)
{
    (void)config;
    return count_axis("requests", "pending receives", GROWTH_SIZE, MIB);
}

static Demand demand(const Config *config, uint64_t x, uint64_t ranks_here)
{
    (void)config;
    (void)ranks_here;
    return (Demand){.total_bytes = 8 * x, .memory = 2 * KIB * x};
}

const Spec requests_spec = {
    .name = "requests",
    .summary = "receives pending at once on one rank, then all completed",
    .params = (const Param[]){{0}},
    .least_ranks = 2,
    .axis = axis,
    .demand = demand,
};
