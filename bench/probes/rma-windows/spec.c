#include "params.h"

static Axis axis(const Config *config)
{
    (void)config;
    /* Libraries run out of 11-, 15- or 16-bit context ids. */
    return count_axis("windows", "live windows", GROWTH_ACCUMULATE, 70000);
}

static Demand demand(const Config *config, uint64_t x, uint64_t ranks_here)
{
    uint64_t size = config->size;
    return (Demand){.memory = product(product(x + 1, size + 16 * KIB), ranks_here)};
}

const Spec rma_windows_spec = {
    .name = "rma-windows",
    GAUGES({"windows", ""}),
    .summary = "RMA windows alive at once, each used for a put and a get",
    .params =
        (const Param[]){
            {FLAVOR_PARAM},
            {SIZE_PARAM("bytes a window", 1000)},
            {OWN(WindowsParams, pad), "round the size up to 16 bytes", CHOICES("yes", "no")},
            {THREAD_PARAM},
            {0},
        },
    .least_ranks = 1,
    .axis = axis,
    .demand = demand,
    .objection = flavor_objection,
};
