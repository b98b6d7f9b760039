#include "common/spec.h"

static Axis requests_axis(const Config *config)
{
    (void)config;
    return count_axis("requests", "pending receives", GROWTH_SIZE, MIB);
}

static Axis flood_axis(const Config *config)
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

static const Param no_params[] = {{0}};

const Spec requests_spec = {
    .name = "requests",
    GAUGES({"requests", ""}),
    .summary = "receives pending at once on one rank, then all completed",
    .params = no_params,
    .least_ranks = 2,
    .axis = requests_axis,
    .demand = demand,
};

const Spec flood_spec = {
    .name = "flood",
    GAUGES({"messages", ""}),
    .summary = "8-byte messages that arrive before their receives, then are drained",
    .params = no_params,
    .least_ranks = 2,
    .axis = flood_axis,
    .demand = demand,
};
