#include "common/spec.h"

static Axis axis(const Config *config)
{
    (void)config;
    /* Libraries run out of 11-, 15- or 16-bit context ids. */
    return count_axis("communicators", "live communicators", GROWTH_ACCUMULATE, 70000);
}

static Demand demand(const Config *config, uint64_t x, uint64_t ranks_here)
{
    return (Demand){.memory = product(product(x, 8 * KIB + 8 * config_ranks(config)), ranks_here)};
}

const Spec communicators_spec = {
    .name = "communicators",
    GAUGES({"communicators", ""}),
    .summary = "duplicates of MPI_COMM_WORLD alive at once, each used",
    .params = (const Param[]){{0}},
    .least_ranks = 1,
    .axis = axis,
    .demand = demand,
};
