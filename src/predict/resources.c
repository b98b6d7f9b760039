/* What connecting every pair of ranks costs, modelled against a rank's peers on other nodes. */
#include "predict/fit.h"
#include "predict/prediction.h"

#include "base/pairs.h"
#include "base/units.h"

#include <math.h>
#include <string.h>

#define NODES_SEARCHED (1 << 20)

/* The series that grow nodes at the ppn nearest to the target's. */
typedef struct {
    Prediction *prediction;
    GPtrArray *rows;
    guint64 ppn, most_nodes;
    gboolean timed; /* real nodes with a core for each rank */
    const char *command;
} Evidence;

typedef double Measure(const Trial *trial);

typedef struct {
    const char *limit, *unit, *cause;
    Measure *peak;
    Measure *lasting; /* what is needed even when no race adds to it */
    gboolean per_node;
    guint64 capacity; /* 0 for unknown */
} Resource;

#define MEASURE(name, expression)          \
    static double name(const Trial *trial) \
    {                                      \
        return (double)(expression);       \
    }
MEASURE(descriptors_at_peak, trial->fds_peak)
MEASURE(descriptors_held, trial->fds_held)
MEASURE(memory_at_peak, trial->rss_peak_bytes)
MEASURE(pinned_memory, trial->pinned_bytes)
MEASURE(queue_pairs, trial->queue_pairs)
MEASURE(set_up_seconds, trial->init_s + trial->first_s)

static double peers_at(guint64 nodes, guint64 ppn)
{
    return (double)((nodes - 1) * ppn);
}

/* The largest value at each node count. */
static gboolean fit_measure(const Evidence *evidence, Measure *measure, Fit *fit)
{
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    for (guint r = 0; r < evidence->rows->len; r++) {
        const GArray *trials = ((Threshold *)evidence->rows->pdata[r])->series->found.trials;
        for (guint t = 0; t < trials->len; t++) {
            const Trial *trial = TRIAL_AT(trials, t);
            Sample sample = {peers_at(trial->x, evidence->ppn), measure(trial)};
            if (trial->outcome != OUTCOME_OK || sample.y <= 0 || sample.x <= 0)
                continue;
            guint i = 0;
            while (i < samples->len && g_array_index(samples, Sample, i).x != sample.x)
                i++;
            if (i == samples->len)
                g_array_append_val(samples, sample);
            g_array_index(samples, Sample, i).y =
                MAX(g_array_index(samples, Sample, i).y, sample.y);
        }
    }
    if (samples->len >= FIT_POINTS_MIN)
        *fit = fit_samples((Sample *)samples->data, samples->len);
    return samples->len >= FIT_POINTS_MIN;
}

static Range need_at(const Evidence *evidence, const Resource *resource, const Fit *fit,
                     guint64 nodes)
{
    guint64 ppn = evidence->prediction->target->ppn;
    Range range = fit_at(fit, peers_at(nodes, ppn));
    double scale = resource->per_node ? (double)ppn / (double)evidence->ppn : 1;
    return (Range){range.value * scale, range.low * scale, range.high * scale};
}

/* The most nodes at which the range's high or low end is within the capacity. */
static guint64 most_nodes_within(const Evidence *evidence, const Resource *resource, const Fit *fit,
                                 gboolean high)
{
    guint64 fits = 0, too_many = NODES_SEARCHED + 1;
    while (too_many - fits > 1) {
        guint64 middle = fits + (too_many - fits) / 2;
        Range need = need_at(evidence, resource, fit, middle);
        *((high ? need.high : need.low) <= (double)resource->capacity + 1e-6 ? &fits : &too_many) =
            middle;
    }
    return fits;
}

static void predict_resource(const Evidence *evidence, Resource resource)
{
    Prediction *prediction = evidence->prediction;
    const Target *target = prediction->target;
    Fit peak, lasting;
    Forecast forecast = {resource.limit, resource.unit, VERDICT_UNKNOWN,
                         .command = evidence->command};
    if (!fit_measure(evidence, resource.peak, &peak) ||
        !fit_measure(evidence, resource.lasting, &lasting)) {
        forecast.detail = "It takes passes at three node counts.";
        prediction_add(prediction, forecast, 0);
        return;
    }
    Range need = need_at(evidence, &resource, &peak, target->nodes);
    forecast.need = need.value;
    forecast.need_low = need_at(evidence, &resource, &lasting, target->nodes).low;
    forecast.need_high = need.high;
    forecast.verdict = VERDICT_ESTIMATE;
    forecast.basis = target->ppn == evidence->ppn ? BASIS_DERIVED : BASIS_EXTRAPOLATED;
    forecast.detail =
        intern_printf("A %s fit in peers, from up to %s nodes with %s rank(s) each.", peak.form,
                      format_count(evidence->most_nodes).text, format_count(evidence->ppn).text);
    if (!resource.per_node && target->ppn > 1 && resource.cause)
        forecast.detail =
            intern_printf("%s A node needs %s.", forecast.detail,
                          format_amount(need.value * (double)target->ppn, resource.unit).text);
    if (resource.capacity && resource.capacity < G_MAXUINT64) {
        guint64 possible = most_nodes_within(evidence, &resource, &lasting, FALSE);
        guint64 safe = most_nodes_within(evidence, &resource, &peak, TRUE);
        forecast.capacity = (double)resource.capacity;
        forecast.failing_nodes = possible < NODES_SEARCHED ? possible + 1 : 0;
        forecast.safe_nodes = safe;
        forecast.verdict = target->nodes <= safe       ? VERDICT_FITS
                           : target->nodes <= possible ? VERDICT_AT_RISK
                                                       : VERDICT_FAILS;
        forecast.remedy = remedy_for(prediction, resource.cause);
        /* Far from the data, only a count that has followed its line exactly makes anything
         * certain. */
        guint64 trusted = TRUSTED_FACTOR * evidence->most_nodes * evidence->ppn / target->ppn;
        if (lasting.residual >= 1 && forecast.failing_nodes > trusted)
            forecast.failing_nodes = 0;
        if (lasting.residual >= 1 && target->nodes > trusted && !forecast.failing_nodes)
            forecast.verdict = MAX(forecast.verdict, VERDICT_AT_RISK);
        if (lasting.residual >= 1 || !forecast.failing_nodes)
            forecast.safe_nodes = MIN(safe, trusted);
    }
    prediction_add(prediction, forecast, evidence->most_nodes * evidence->ppn);
}

/* A limit as the series had it: its --rlimit, or what its ranks found. */
static guint64 limit_of(const Prediction *prediction, const Series *series, const char *name)
{
    const char *text = pair_text(series->rlimits, name);
    if (!text)
        text = fact_text(run_rank_facts(prediction->run, series->mpi), name);
    return g_str_equal(text, "unlimited") ? G_MAXUINT64 : g_ascii_strtoull(text, NULL, 10);
}

/* What was seen at the target's own ppn and limits outranks any model. */
static void predict_connection(const Evidence *evidence, guint64 nofile)
{
    Prediction *prediction = evidence->prediction;
    const Target *target = prediction->target;
    const Threshold *tightest = NULL;
    for (guint i = 0; i < evidence->rows->len; i++) {
        const Threshold *row = evidence->rows->pdata[i];
        if (limit_of(prediction, row->series, "nofile") == nofile &&
            (!tightest ||
             (row->finding.failure && (!tightest->finding.failure ||
                                       row->finding.first_fail < tightest->finding.first_fail))))
            tightest = row;
    }
    if (!tightest)
        return;
    const Finding *finding = &tightest->finding;
    guint64 ranks = target_ranks(target), passed = finding->last_ok * evidence->ppn;
    gboolean same_ppn = evidence->ppn == target->ppn;
    Forecast forecast = {"connecting all ranks",
                         "count",
                         VERDICT_FITS,
                         same_ppn ? BASIS_MEASURED : BASIS_EXTRAPOLATED,
                         (double)ranks,
                         .last_ok = finding->last_ok,
                         .first_fail = finding->first_fail,
                         .command = evidence->command};
    forecast.detail = intern_printf("%s: %s.", series_name(prediction->run, tightest->series),
                                    threshold_verdict(tightest));
    if (finding->failure) {
        forecast.capacity = (double)passed;
        forecast.remedy = remedy_for(prediction, finding->failure->cause);
        forecast.safe_nodes = same_ppn ? finding->last_ok : 0;
        forecast.failing_nodes = same_ppn && finding->confirmed ? finding->first_fail : 0;
        if (ranks > passed)
            forecast.verdict = finding->confirmed && target->nodes >= finding->first_fail &&
                                       target->ppn >= evidence->ppn
                                   ? VERDICT_FAILS
                                   : VERDICT_AT_RISK;
    }
    prediction_add(prediction, forecast, finding->failure ? 0 : passed);
}

/* Without a measurement: a reliable connection takes a queue pair for each peer on another node. */
static void derive_queue_pairs(Prediction *prediction, guint64 cap)
{
    const Target *target = prediction->target;
    guint64 pairs_a_node = target->ppn * target->ppn;
    Forecast forecast = {"queue pairs a node",
                         "count",
                         .basis = BASIS_DERIVED,
                         .need = (double)(pairs_a_node * (target->nodes - 1)),
                         .capacity = (double)cap,
                         .safe_nodes = cap / pairs_a_node + 1,
                         .failing_nodes = cap / pairs_a_node + 2,
                         .detail = "If every pair of ranks talks over a reliable connection (RC).",
                         .remedy = remedy_for(prediction, "queue-pairs")};
    forecast.verdict = verdict_by_capacity(forecast.need, forecast.capacity);
    prediction_add(prediction, forecast, 0);
}

static void gather_evidence(Evidence *evidence)
{
    const Prediction *prediction = evidence->prediction;
    double nearest = INFINITY;
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        const Series *series = row->series;
        double distance = fabs(log((double)series->ppn / (double)prediction->target->ppn));
        if (!series_answers(series, "ranks") || series->space.growth != GROWTH_NODES ||
            !(distance <= nearest))
            continue;
        if (series->ppn != evidence->ppn) {
            g_ptr_array_set_size(evidence->rows, 0);
            evidence->most_nodes = 0;
            evidence->timed = TRUE;
        }
        nearest = distance;
        evidence->ppn = series->ppn;
        evidence->most_nodes = MAX(evidence->most_nodes, row->finding.last_ok);
        evidence->timed &=
            !series->emulated && !series_oversubscribed_at(series, row->finding.last_ok);
        g_ptr_array_add(evidence->rows, (gpointer)row);
    }
}

static guint64 given_or(guint64 given, const json_t *facts, const char *key)
{
    return given ? given : (guint64)MAX(0, json_integer_value(json_object_get(facts, key)));
}

static void predict_from_evidence(const Evidence *evidence)
{
    Prediction *prediction = evidence->prediction;
    const Target *target = prediction->target;
    guint64 nofile = target->nofile, memlock = target->memlock;
    for (guint i = 0; i < evidence->rows->len; i++) {
        const Series *series = ((Threshold *)evidence->rows->pdata[i])->series;
        nofile = target->nofile ? nofile : MAX(nofile, limit_of(prediction, series, "nofile"));
        memlock = target->memlock ? memlock : MAX(memlock, limit_of(prediction, series, "memlock"));
    }
    guint64 memory = given_or(target->memory, prediction->run->session, "available_memory");
    Fit unused;
    predict_connection(evidence, nofile);
    predict_resource(evidence, (Resource){"descriptors a rank", "count", "descriptors",
                                          descriptors_at_peak, descriptors_held, FALSE, nofile});
    predict_resource(evidence,
                     (Resource){"MPI's own memory a rank", "bytes", CAUSE_OUT_OF_MEMORY,
                                memory_at_peak, memory_at_peak, FALSE, memory / target->ppn});
    if (fit_measure(evidence, pinned_memory, &unused))
        predict_resource(evidence, (Resource){"pinned memory a rank", "bytes", "locked-memory",
                                              pinned_memory, pinned_memory, FALSE, memlock});
    if (evidence->timed)
        predict_resource(evidence, (Resource){"set-up time", "seconds", NULL, set_up_seconds,
                                              .lasting = set_up_seconds});
    else
        prediction_add(prediction,
                       (Forecast){"set-up time", "seconds", VERDICT_UNKNOWN,
                                  .command = evidence->command,
                                  .detail = "Times from emulated nodes, or from more ranks than "
                                            "cores, are not extrapolated."},
                       0);
}

void predict_resources(Prediction *prediction)
{
    const Target *target = prediction->target;
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    Evidence evidence = {prediction, .rows = rows};
    evidence.command =
        intern_printf("mpilimits run %s --ppn %" G_GUINT64_FORMAT " --to %" G_GUINT64_FORMAT,
                      spec_answering("ranks")->name, target->ppn,
                      MAX(8, (target->nodes + TRUSTED_FACTOR - 1) / TRUSTED_FACTOR));
    gather_evidence(&evidence);
    if (rows->len > 0)
        predict_from_evidence(&evidence);
    else if (target->nodes > 1)
        prediction_add(prediction,
                       (Forecast){"connecting all ranks", "count", VERDICT_UNKNOWN,
                                  .need = (double)target_ranks(target),
                                  .detail = "Nothing has measured it.",
                                  .command = evidence.command},
                       0);

    guint64 cap = given_or(target->queue_pairs, prediction->run ? prediction->run->session : NULL,
                           "queue_pair_cap");
    Fit unused;
    if (fit_measure(&evidence, queue_pairs, &unused))
        predict_resource(&evidence, (Resource){"queue pairs a node", "count", "queue-pairs",
                                               queue_pairs, queue_pairs, TRUE, cap});
    else if (cap)
        derive_queue_pairs(prediction, cap);
}
