#include "predict/resources.h"

#include "base/units.h"
#include "predict/connections.h"
#include "predict/curves.h"
#include "predict/gather.h"
#include "predict/rlimits.h"

#include <math.h>

#define NODES_SEARCHED (1 << 20)
/* How far beyond emulated nodes `make validate` has shown a predicted failure to come. */
#define VALIDATED_FACTOR 8

/* A resource's curves for the job. */
typedef struct {
    const Prediction *prediction;
    const Series *series; /* one of those that were fitted */
    gboolean timed;       /* they all had real nodes, and a core for each rank */
    Curve peak, lasting;  /* lasting is what is needed even when no race adds to it */
} Model;

typedef struct {
    const char *limit, *unit, *cause;
    guint64 capacity; /* 0 for unknown */
} Resource;

/* A node's cost is fitted to all layouts; a rank's to the nodes that grow at the ppn nearest to the
 * job's, or else to the ranks that grow on a node. */
static double unlikeness(const Series *series, const Target *target, CostKind kind)
{
    if (kind == COST_QUEUE_PAIRS)
        return 0;
    return series->ppn ? fabs(log((double)series->ppn / (double)target->ppn) - 1e-6)
                       : 1000 + 1 / (double)series->nodes;
}

static gboolean fit_model(const Prediction *prediction, CostKind kind, Model *model)
{
    g_autoptr(GPtrArray) rows = connection_rows(prediction);
    *model = (Model){0};
    double nearest = INFINITY;
    for (guint r = 0; r < rows->len; r++) {
        Model next = {prediction, ((Threshold *)rows->pdata[r])->series, .timed = TRUE};
        double distance = unlikeness(next.series, prediction->target, kind);
        if (distance >= nearest)
            continue;
        g_autoptr(GPtrArray) alike = g_ptr_array_new();
        for (guint i = 0; i < rows->len; i++) {
            const Threshold *row = rows->pdata[i];
            if (unlikeness(row->series, prediction->target, kind) != distance)
                continue;
            g_ptr_array_add(alike, (gpointer)row->series);
            next.timed &= !row->series->emulated &&
                          !series_oversubscribed_at(row->series, row->finding.last_ok);
        }
        const Series *const *series = (const Series *const *)alike->pdata;
        if (curve_fit(kind, series, alike->len, &next.peak) &&
            curve_fit(kind == COST_DESCRIPTORS ? COST_HELD_DESCRIPTORS : kind, series, alike->len,
                      &next.lasting)) {
            *model = next;
            nearest = distance;
        }
    }
    return model->series != NULL;
}

static Range need_at(const Model *model, guint64 nodes)
{
    guint64 ppn = model->prediction->target->ppn;
    Range need = curve_at(&model->peak, nodes, ppn, INFINITY);
    need.low = curve_at(&model->lasting, nodes, ppn, INFINITY).low;
    return need;
}

/* The most nodes at which the range's high or low end is within the capacity. */
static guint64 most_nodes_within(const Model *model, double capacity, gboolean high)
{
    guint64 fits = 0, too_many = NODES_SEARCHED + 1;
    while (too_many - fits > 1) {
        guint64 middle = fits + (too_many - fits) / 2;
        Range need = need_at(model, middle);
        *((high ? need.high : need.low) <= capacity + 1e-6 ? &fits : &too_many) = middle;
    }
    return fits;
}

/* Far from the data, only a count that has followed its line exactly makes a failure certain, and
 * not even that where the nodes were emulated. */
static void hold_against(Forecast *forecast, const Model *model)
{
    const Target *target = model->prediction->target;
    guint64 measured = model->peak.most_ranks, trusted = TRUSTED_FACTOR * measured / target->ppn;
    gboolean exact = model->lasting.fit.residual < 1;
    guint64 certain = !exact                    ? trusted
                      : model->series->emulated ? VALIDATED_FACTOR * measured / target->ppn
                                                : NODES_SEARCHED;
    guint64 possible = most_nodes_within(model, forecast->capacity, FALSE);
    guint64 safe = most_nodes_within(model, forecast->capacity, TRUE);
    forecast->failing_nodes = possible < certain ? possible + 1 : 0;
    forecast->safe_nodes = exact && forecast->failing_nodes ? safe : MIN(safe, trusted);
    forecast->verdict = VERDICT_AT_RISK;
    if (target->nodes <= safe)
        forecast->verdict = VERDICT_FITS;
    else if (forecast->failing_nodes && target->nodes > possible)
        forecast->verdict = VERDICT_FAILS;
    else if (target->nodes > trusted && forecast->need.value <= forecast->capacity)
        forecast->verdict = VERDICT_UNKNOWN;
    /* That the job uses TCP and talks to everyone gets ever less likely with its size. */
    if (forecast->verdict == VERDICT_FAILS && model->series->emulated && target->nodes > certain)
        forecast->verdict = VERDICT_AT_RISK;
}

static void add_resource(Prediction *prediction, const Model *model, Resource resource)
{
    const Target *target = prediction->target;
    Forecast forecast = {resource.limit,
                         resource.unit,
                         VERDICT_ESTIMATE,
                         target->ppn == model->series->ppn ? BASIS_DERIVED : BASIS_EXTRAPOLATED,
                         need_at(model, target->nodes),
                         .command = connection_command(target)};
    forecast_say(&forecast, "A %s fit in peers, from up to %s ranks.", model->peak.fit.form,
                 format_count(model->peak.most_ranks).text);
    say_assumptions(&forecast, prediction, model->series);
    if (resource.capacity && resource.capacity < G_MAXUINT64) {
        forecast.capacity = (double)resource.capacity;
        forecast.remedy = prediction_remedy(prediction, resource.cause);
        hold_against(&forecast, model);
    }
    forecast_stretch(&forecast, (double)target_ranks(target) / (double)model->peak.most_ranks,
                     model->peak.most_ranks);
    prediction_add(prediction, forecast);
}

static void add_unknown(Prediction *prediction, const char *limit, const char *unit,
                        const char *why)
{
    prediction_add(prediction, (Forecast){limit, unit, VERDICT_UNKNOWN, .detail = why,
                                          .command = connection_command(prediction->target)});
}

static guint64 given_or_found(const Prediction *prediction, guint64 given, const char *key)
{
    const json_t *facts = prediction->run ? prediction->run->session : NULL;
    return given ? given : (guint64)MAX(0, json_integer_value(json_object_get(facts, key)));
}

/* UCX over RC: one for each peer of each rank, two more a rank, and one for the node. */
static void derive_queue_pairs(Prediction *prediction, guint64 cap)
{
    guint64 ppn = prediction->target->ppn, own = ppn + 1;
    guint64 safe = cap > own ? (cap - own) / (ppn * ppn) : 0;
    Forecast forecast = {
        "queue pairs a node",
        "count",
        .basis = BASIS_DERIVED,
        .need = range_exactly((double)(ppn * target_ranks(prediction->target) + own)),
        .capacity = (double)cap,
        .safe_nodes = MAX(safe, 1),
        .failing_nodes = MAX(safe, 1) + 1,
        .detail = "This assumes that all pairs of ranks talk, over reliable connections (RC).",
        .remedy = prediction_remedy(prediction, "queue-pairs")};
    forecast.verdict = verdict_by_capacity(forecast.need, forecast.capacity);
    prediction_add(prediction, forecast);
}

static void predict_queue_pairs(Prediction *prediction)
{
    guint64 cap = given_or_found(prediction, prediction->target->queue_pairs, "queue_pair_cap");
    Model model;
    if (fit_model(prediction, COST_QUEUE_PAIRS, &model))
        add_resource(prediction, &model,
                     (Resource){"queue pairs a node", "count", "queue-pairs", cap});
    else if (cap && prediction->target->nodes > 1)
        derive_queue_pairs(prediction, cap);
}

/* All that is known to share the fullest node. */
static void predict_node_memory(Prediction *prediction, const Model *model, guint64 memory)
{
    const Target *target = prediction->target;
    Forecast forecast = {"memory a node",
                         "bytes",
                         .basis = BASIS_DERIVED,
                         .need = range_exactly(field_bytes(target)),
                         .capacity = (double)memory,
                         .detail = "The gathered field, on its root.",
                         .remedy = "Write the field in parallel, or gather it in parts.",
                         .command = connection_command(target)};
    if (!memory || forecast.need.value == 0)
        return;
    gboolean certain = forecast.need.low > forecast.capacity;
    if (model) {
        Range own = range_times(need_at(model, target->nodes), (double)target->ppn);
        forecast.need = range_plus(forecast.need, own);
        forecast_say(&forecast, "MPI itself adds %s for the node's ranks.",
                     format_amount(own.value, "bytes").text);
    }
    forecast.verdict = verdict_by_capacity(forecast.need, forecast.capacity);
    if (model && !certain) {
        forecast_stretch(&forecast, (double)target_ranks(target) / (double)model->peak.most_ranks,
                         model->peak.most_ranks);
        if (forecast.beyond > TRUSTED_FACTOR)
            forecast.verdict = forecast.need.value > RISK_SHARE * forecast.capacity
                                   ? VERDICT_AT_RISK
                                   : VERDICT_UNKNOWN;
    }
    prediction_add(prediction, forecast);
}

void predict_resources(Prediction *prediction)
{
    static const char too_few[] = "It takes passes at three node counts.";
    const Target *target = prediction->target;
    g_autoptr(GPtrArray) rows = connection_rows(prediction);
    guint64 memory = given_or_found(prediction, target->memory, "available_memory");
    Model model;
    Resource resource = {"descriptors a rank", "count", .cause = "descriptors"};
    if (fit_model(prediction, COST_DESCRIPTORS, &model)) {
        resource.capacity = job_rlimit(prediction, model.series, "nofile");
        add_resource(prediction, &model, resource);
    } else if (rows->len > 0) {
        add_unknown(prediction, resource.limit, resource.unit, too_few);
    }

    resource =
        (Resource){"MPI's own memory a rank", "bytes", CAUSE_OUT_OF_MEMORY, memory / target->ppn};
    gboolean fitted = fit_model(prediction, COST_MEMORY, &model);
    if (fitted)
        add_resource(prediction, &model, resource);
    else if (rows->len > 0)
        add_unknown(prediction, resource.limit, resource.unit, too_few);
    predict_node_memory(prediction, fitted ? &model : NULL, memory);

    if (fit_model(prediction, COST_PINNED_MEMORY, &model))
        add_resource(prediction, &model,
                     (Resource){"pinned memory a rank", "bytes", "locked-memory",
                                job_rlimit(prediction, model.series, "memlock")});
    predict_queue_pairs(prediction);

    fitted = fit_model(prediction, COST_SET_UP_TIME, &model);
    if (fitted && model.timed)
        add_resource(prediction, &model, (Resource){"set-up time", .unit = "seconds"});
    else if (rows->len > 0)
        add_unknown(prediction, "set-up time", "seconds",
                    fitted ? "Times from emulated nodes, or from more ranks than cores, are not "
                             "extrapolated."
                           : too_few);
}
