#include "common/spec.h"

static Axis axis(const Config *config)
{
    Axis axis = {.name = "bytes", .label = "bytes a window", .step = 16, .least = 16};
    axis_add_int_edges(&axis, config, quantity_x, 1);
    axis_add_int_edges(&axis, config, quantity_all_ranks, 1);
    axis_cap(&axis, config, quantity_x, SPAN_MAX_BYTES, "a window would exceed 8 TiB");
    return axis;
}

static Demand demand(const Config *config, uint64_t x, uint64_t ranks_here)
{
    return (Demand){.total_bytes = quantity_all_ranks(config, x),
                    .memory = product(2 * x, ranks_here)};
}

const Spec rma_memory_spec = {
    .name = "rma-memory",
    GAUGES({"bytes", "op=window"}),
    .summary = "the size of one RMA window, filled by a put and read by a get",
    .params = (const Param[]){{FLAVOR_PARAM}, {THREAD_PARAM}, {0}},
    .least_ranks = 1,
    .axis = axis,
    .demand = demand,
    .objection = flavor_objection,
};
