#include "params.h"

static Axis axis(const Config *config)
{
    bool nodes = connect_params(config)->grow == GROW_NODES;
    Axis axis = nodes ? count_axis("nodes", "nodes", GROWTH_NODES, 8)
                      : count_axis("ppn", "ranks a node", GROWTH_PPN, 8);
    axis.harmful = connect_params(config)->pattern == PATTERN_ALL;
    axis.racy = true;
    return axis;
}

static Demand demand(const Config *config, uint64_t x, uint64_t ranks_here)
{
    (void)x;
    uint64_t ranks = config_ranks(config), bytes = product(config->size, ranks);
    return (Demand){.total_bytes = product(bytes, ranks - 1),
                    .memory = product(sum(product(bytes, 2), ranks * 256), ranks_here)};
}

const Spec connect_spec = {
    .name = "connect",
    GAUGES({"ranks", ""}),
    .summary = "first contact between every pair of ranks",
    .params =
        (const Param[]){
            {OWN(ConnectParams, grow), "the axis", CHOICES("nodes", "ppn")},
            {OWN(ConnectParams, pattern), "every send at once, or one pair after another",
             CHOICES("all", "pairwise")},
            {SIZE_PARAM("bytes a message", 8)},
            {0},
        },
    .least_ranks = 1,
    .axis = axis,
    .demand = demand,
};
