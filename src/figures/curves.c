#include "figures/curves.h"

#include "base/files.h"
#include "output/csv.h"
#include "predict/curves.h"
#include "predict/rlimits.h"

#include <math.h>

#define FRONTIER_NODES 4096
#define FIT_STEPS 12

static void add_row(GString *csv, const Series *series, const char *quantity, guint64 x,
                    Range range, guint64 limit)
{
    csv_key(csv, series->id, series);
    csv_text(csv, quantity);
    csv_count(csv, x);
    for (int i = 0; i < 3; i++) {
        double value = i == 0 ? range.value : i == 1 ? range.low : range.high;
        if (value < 1e6)
            csv_real(csv, value);
        else
            csv_count(csv, (guint64)fmin(value, 1e18));
    }
    csv_count(csv, limit == G_MAXUINT64 ? 0 : limit);
    g_string_append(csv, CSV_LINE_END);
}

/* The first x at which an int argument of the probe wraps; 0 if none does. */
static guint64 first_wrapping(const Spec *spec, const Config *config, guint64 step)
{
    guint64 fits = 0, wraps = SPAN_MAX_BYTES / step;
    if (config_ranks(config) < spec->least_ranks ||
        !spec->demand(config, wraps * step, config->ppn).wraps)
        return 0;
    while (wraps - fits > 1) {
        guint64 middle = fits + (wraps - fits) / 2;
        *(spec->demand(config, middle * step, config->ppn).wraps ? &wraps : &fits) = middle;
    }
    return wraps * step;
}

/* From the series' own node count on, at each power of two. */
static void add_frontier(GString *csv, const Series *series)
{
    const Spec *spec = spec_named(series->probe);
    g_auto(GStrv) words = g_strsplit(series->params, " ", -1);
    Config config = {.nodes = series->nodes, .ppn = series->ppn};
    if (!spec || config_parse(&config, spec->params, (const char *const *)words))
        return;
    for (; config.nodes <= FRONTIER_NODES; config.nodes = 1UL << g_bit_storage(config.nodes)) {
        guint64 x = first_wrapping(spec, &config, series->space.step);
        if (!x)
            return;
        add_row(csv, series, "int overflow", config.nodes, (Range){.value = (double)x}, 0);
    }
}

/* The fit reaches as far beyond the measurements as `predict` trusts it. Where there is none, one
 * row still has the limit. */
static void add_cost(GString *csv, const Series *series, CostKind kind, const char *name,
                     guint64 limit)
{
    guint64 least = series->space.from, most = 0;
    for (guint i = 0; i < series->found.trials->len; i++) {
        const Trial *trial = TRIAL_AT(series->found.trials, i);
        if (trial->outcome == OUTCOME_OK && cost_of(kind, trial) > 0)
            most = MAX(most, trial->x);
    }
    gboolean telling =
        kind != COST_SET_UP_TIME || !(series->emulated || series_oversubscribed_at(series, most));
    Curve curve;
    if (!most || !telling || !curve_fit(kind, (const Series *[]){series}, 1, &curve)) {
        if (most && limit)
            add_row(csv, series, name, most, (Range){0}, limit);
        return;
    }
    double span = TRUSTED_FACTOR * (double)most / (double)least;
    guint64 previous = 0;
    for (int step = 0; step <= FIT_STEPS; step++) {
        guint64 x = (guint64)round((double)least * pow(span, (double)step / FIT_STEPS));
        if (x > previous)
            add_row(
                csv, series, name, x,
                curve_at(&curve, series_nodes_at(series, x), series_ppn_at(series, x), INFINITY),
                limit);
        previous = x;
    }
}

static guint64 site_figure(const Run *run, const char *key)
{
    return (guint64)MAX(0, json_integer_value(json_object_get(run->session, key)));
}

static void add_costs(GString *csv, const Run *run, const Series *series)
{
    guint64 memory = series->ppn ? site_figure(run, "available_memory") / series->ppn : 0;
    add_cost(csv, series, COST_SET_UP_TIME, "set-up time", 0);
    add_cost(csv, series, COST_MEMORY, "memory", memory);
    add_cost(csv, series, COST_DESCRIPTORS, "descriptors", series_rlimit(run, series, "nofile"));
    add_cost(csv, series, COST_PINNED_MEMORY, "pinned memory",
             series_rlimit(run, series, "memlock"));
    add_cost(csv, series, COST_QUEUE_PAIRS, "queue pairs", site_figure(run, "queue_pair_cap"));
}

gboolean curves_write(const Run *run, const char *folder, GError **error)
{
    g_autoptr(GString) csv =
        g_string_new("series,mpi,setting,quantity,x,value,low,high,limit" CSV_LINE_END);
    FOR_EACH_SERIES (series, run) {
        if (grows_layout(&series->space))
            add_costs(csv, run, series);
        else
            add_frontier(csv, series);
    }
    return write_file(folder, CURVES_CSV, csv->str, error);
}
