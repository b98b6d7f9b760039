#include "common/spec.h"

static Axis axis(const Config *config)
{
    (void)config;
    return count_axis("regions", "attached regions", GROWTH_ACCUMULATE, 5000);
}

static Demand demand(const Config *config, uint64_t x, uint64_t ranks_here)
{
    uint64_t size = config->size;
    return (Demand){.memory = product(product(x + 1, size + 8 * KIB), ranks_here)};
}

const Spec rma_attach_spec = {
    .name = "rma-attach",
    GAUGES({"regions", ""}),
    .summary = "regions attached to one dynamic window, a page apart, each used",
    .params = (const Param[]){{SIZE_PARAM("bytes a region", 64)}, {0}},
    .least_ranks = 1,
    .axis = axis,
    .demand = demand,
};
