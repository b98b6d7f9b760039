#include "plan/ceiling.h"

#include "base/units.h"

/* Above this many ranks, a stock plan leaves out what can harm a fabric. */
#define HARMFUL_RANKS 8192
/* What a rank takes before the probe has allocated anything. It matters where ranks grow. */
#define IDLE_RANK_BYTES (24 * MIB)

static Config config_of(const Series *series)
{
    g_auto(GStrv) words = g_strsplit(series->params, " ", -1);
    Config config = {0};
    config_parse(&config, spec_named(series->probe)->params, (const char *const *)words);
    return config;
}

static Demand demand_of(const Series *series, Config config, guint64 x)
{
    config.nodes = series_nodes_at(series, x);
    config.ppn = series_ppn_at(series, x);
    guint64 ranks_here = series_host_ranks_at(series, x);
    Demand demand = spec_named(series->probe)->demand(&config, x, ranks_here);
    if (grows_layout(&series->space))
        demand.memory = sum(demand.memory, ranks_here * IDLE_RANK_BYTES);
    return demand;
}

Demand series_demand(const Series *series, guint64 x)
{
    return demand_of(series, config_of(series), x);
}

typedef struct {
    const Series *series;
    Config config;
    const Axis *axis;
    const Machine *machine;
    gboolean spare_fabric;
} Limits;

static const char *objection_to(const Limits *limits, guint64 x)
{
    const Series *series = limits->series;
    const Machine *machine = limits->machine;
    if (limits->axis->most_reason && x > limits->axis->most)
        return limits->axis->most_reason;
    if (series->emulated && machine->emulation_obstacle)
        return machine->emulation_obstacle;
    guint64 nodes = machine->nodes ? machine->nodes : EMULATED_NODES_MAX;
    if (series_nodes_at(series, x) > nodes)
        return intern_printf("there are only %s node(s)", format_count(nodes).text);
    if (!machine->nodes && series_ranks_at(series, x) > HOST_RANKS_MAX)
        return "a lone machine runs at most " G_STRINGIFY(HOST_RANKS_MAX) " ranks";
    if (limits->spare_fabric && series_ranks_at(series, x) > HARMFUL_RANKS)
        return "above " G_STRINGIFY(HARMFUL_RANKS) " ranks this can disturb a shared fabric, "
                                                   "so it runs only when its probe is named";

    Demand demand = demand_of(series, limits->config, x);
    if (demand.disk && machine->nodes && series_nodes_at(series, x) > 1 && !machine->has_scratch)
        return "I/O across nodes needs --scratch, on the file system to be tested";
    if (sum(demand.memory, machine->disk_is_memory ? demand.disk : 0) > machine->memory)
        return intern_printf("the memory cap of %s (--max-memory) allows no more",
                             format_bytes(machine->memory).text);
    if (demand.disk > machine->disk)
        return intern_printf("the disk cap of %s (--max-disk) allows no more",
                             format_bytes(machine->disk).text);
    return NULL;
}

void series_lower_ceiling(Series *series, guint64 x, const char *reason)
{
    Space *space = &series->space;
    if (x > space->top)
        return;
    space->top = x - space->step;
    series->reach.top_reason = reason;
    if (space->top < space->from)
        series->reach.obstacle = reason;
}

void series_set_ceiling(Series *series, const Axis *axis, const Machine *machine,
                        gboolean spare_fabric)
{
    Space *space = &series->space;
    space->top = space->to;
    series->reach.top_reason = "the range ends here";
    if (space->to < space->from) {
        series->reach.unsupported = TRUE;
        series->reach.obstacle = intern_printf(
            "the range ends below this series' smallest point, %s", format_count(space->from).text);
        return;
    }
    Limits limits = {series, config_of(series), axis, machine, spare_fabric};
    if (!objection_to(&limits, space->to))
        return;
    guint64 fits = space->from / space->step - 1, too_large = space->to / space->step;
    while (too_large - fits > 1) {
        guint64 middle = fits + (too_large - fits) / 2;
        *(objection_to(&limits, middle * space->step) ? &too_large : &fits) = middle;
    }
    series_lower_ceiling(series, too_large * space->step,
                         objection_to(&limits, too_large * space->step));
}
