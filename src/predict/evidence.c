#include "predict/evidence.h"

#include "base/units.h"
#include "needs/gauge.h"
#include "predict/rlimits.h"

#include <math.h>

/* The rows that decide. Any may be NULL. */
typedef struct {
    const Prediction *prediction;
    const Need *need;
    const Threshold *refusal; /* the MPI lacks the call */
    const Threshold *limit;   /* the confirmed failure that is worst for the job */
    Verdict by_limit;
    const Threshold *doubt;           /* a failure at or below the need that was seen only once */
    const Threshold *pass, *furthest; /* the nearest that covers the need; the highest of all */
    gboolean within, across;          /* passes cover it within a node, and across nodes */
    gboolean other_way;               /* it passes in a form that the job may be using */
    gboolean plainer;                 /* the limit is that of a plainer form than the job's */
} Evidence;

static double ranks_of(const Threshold *row)
{
    return (double)series_ranks_at(row->series, 1);
}

/* A limit may be a block's or the whole buffer's, and one layout cannot tell which. */
static double capacity_of(const Evidence *evidence, const Threshold *row, guint64 x)
{
    double share = ranks_of(row) / (double)target_ranks(evidence->prediction->target);
    return (double)x * (need_adds_up(evidence->need) ? MIN(1, share) : 1);
}

/* How many times larger the job's layout is. */
static double distance(const Target *target, const Threshold *row)
{
    return MAX((double)target_ranks(target) / ranks_of(row),
               MAX((double)target->nodes / (double)row->series->nodes,
                   (double)target->ppn / (double)row->series->ppn));
}

/* Where a probe wraps an int on purpose, the limit is arithmetic and not the library's. */
static const Trial *failure_of(const Prediction *prediction, const Threshold *row)
{
    const Trial *failure = row->finding.failure;
    return failure && !g_str_equal(failure->cause, CAUSE_INT_OVERFLOW) &&
                   failure_holds_for_job(prediction, row)
               ? failure
               : NULL;
}

static gboolean is_certain(const Evidence *evidence, const Threshold *row, Likeness likeness)
{
    const Target *target = evidence->prediction->target;
    const Finding *finding = &row->finding;
    Range amount = evidence->need->amount;
    return likeness == LIKENESS_SAME && amount.low >= (double)finding->first_fail &&
           (!finding->next_ok || amount.high <= (double)finding->last_fail) &&
           finding->status != STATUS_FLAKY && !finding->failure->provisional &&
           (double)target_ranks(target) >= ranks_of(row) &&
           (target->nodes > 1 || row->series->nodes == 1) &&
           (finding->failure->outcome != OUTCOME_OOM || !target->memory);
}

static void weigh_failure(Evidence *evidence, const Threshold *row, Likeness likeness)
{
    const Finding *finding = &row->finding;
    double high = evidence->need->amount.high, safe = capacity_of(evidence, row, finding->last_ok);
    if (!finding->confirmed) {
        evidence->doubt = high > safe ? row : evidence->doubt;
        return;
    }
    /* It has failed at once, at more than the job needs. */
    if (!finding->last_ok && high < capacity_of(evidence, row, finding->first_fail))
        return;
    Verdict verdict = is_certain(evidence, row, likeness) ? VERDICT_FAILS
                      : high > RISK_SHARE * safe          ? VERDICT_AT_RISK
                                                          : VERDICT_FITS;
    const Threshold *worst = evidence->limit;
    if (!worst || verdict < evidence->by_limit ||
        (verdict == evidence->by_limit &&
         safe < capacity_of(evidence, worst, worst->finding.last_ok))) {
        evidence->limit = row;
        evidence->by_limit = verdict;
    }
}

static void weigh_pass(Evidence *evidence, const Threshold *row, Likeness likeness)
{
    const Target *target = evidence->prediction->target;
    const Series *series = row->series;
    guint64 last_ok = row->finding.last_ok;
    if (!last_ok || series_is_lighter(series, evidence->need) ||
        !pass_holds_for_job(evidence->prediction, series))
        return;
    gboolean covers = evidence->need->amount.high <= capacity_of(evidence, row, last_ok);
    if (likeness == LIKENESS_VARIANT) {
        evidence->other_way |= covers && !evidence->need->call_site;
        return;
    }
    if (!evidence->furthest || last_ok > evidence->furthest->finding.last_ok)
        evidence->furthest = row;
    if (!covers)
        return;
    evidence->within |= series->ppn > 1;
    evidence->across |= series->nodes > 1;
    if (!evidence->pass || distance(target, row) < distance(target, evidence->pass))
        evidence->pass = row;
}

/* Only failures carry over from a plainer form, and only where the job's own was not tried. */
static void weigh_plainer_forms(Evidence *evidence)
{
    const Prediction *prediction = evidence->prediction;
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        if (series_likeness(row->series, evidence->need) == LIKENESS_PLAINER &&
            row->series->nodes && row->series->ppn && failure_of(prediction, row) &&
            row->finding.confirmed)
            weigh_failure(evidence, row, LIKENESS_PLAINER);
    }
    evidence->plainer = evidence->limit != NULL;
}

static Evidence collect(const Prediction *prediction, const Need *need)
{
    Evidence evidence = {prediction, .need = need};
    gboolean supported = FALSE;
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        Likeness likeness = series_likeness(row->series, need);
        if (likeness == LIKENESS_NONE || likeness == LIKENESS_PLAINER || !row->series->nodes ||
            !row->series->ppn)
            continue;
        weigh_pass(&evidence, row, likeness);
        if (likeness == LIKENESS_VARIANT)
            continue;
        supported |= row->finding.last_ok > 0;
        /* A series that was never launched was refused for its layout, and not by the MPI. */
        if (row->finding.status == STATUS_UNSUPPORTED && row->launches > 0)
            evidence.refusal = row;
        if (failure_of(prediction, row))
            weigh_failure(&evidence, row, likeness);
    }
    evidence.refusal = supported ? NULL : evidence.refusal;
    if (!evidence.limit && !evidence.pass)
        weigh_plainer_forms(&evidence);
    return evidence;
}

static void rest_on(Forecast *forecast, const Evidence *evidence, const Threshold *row,
                    Verdict verdict)
{
    forecast->verdict = verdict;
    forecast->basis = BASIS_MEASURED;
    forecast->last_ok = row->finding.last_ok;
    forecast->first_fail = row->finding.first_fail;
    forecast_say(forecast, "%s", prediction_quote(evidence->prediction, row));
}

static void rest_on_limit(Forecast *forecast, const Evidence *evidence)
{
    const Threshold *row = evidence->limit;
    const Target *target = evidence->prediction->target;
    rest_on(forecast, evidence, row, evidence->by_limit);
    if (forecast->verdict == VERDICT_FAILS && evidence->other_way) {
        forecast->verdict = VERDICT_AT_RISK;
        forecast_say(forecast, "It passes when the calls are made in another way.");
    } else if (forecast->verdict == VERDICT_AT_RISK && need_adds_up(evidence->need) &&
               ranks_of(row) != (double)target_ranks(target)) {
        forecast_say(forecast, "That layout does not tell whether the limit is on a rank's share "
                               "or on the total.");
    }
    forecast->remedy = prediction_remedy(evidence->prediction, row->finding.failure->cause);
    forecast_stretch(forecast, distance(target, row), (guint64)ranks_of(row));
}

static void rest_on_pass(Forecast *forecast, const Evidence *evidence)
{
    const Threshold *row = evidence->pass;
    const Target *target = evidence->prediction->target;
    rest_on(forecast, evidence, row, VERDICT_FITS);
    forecast_stretch(forecast, distance(target, row), (guint64)ranks_of(row));
    const char *untried = target->nodes > 1 && !evidence->across ? "across nodes"
                          : target->ppn > 1 && !evidence->within ? "between ranks of one node"
                                                                 : NULL;
    if (untried) {
        forecast->verdict = VERDICT_UNKNOWN;
        forecast_say(forecast, "Nothing has measured it %s.", untried);
    } else if (target->nodes > 1 && row->series->emulated) {
        forecast->basis = BASIS_EXTRAPOLATED;
        forecast_say(forecast, "This assumes TCP, as between emulated nodes.");
    }
}

const char *measuring_command(const Target *target, const Need *need)
{
    g_autoptr(GString) command = g_string_new("mpilimits run ");
    g_string_append(command, need_probe(need)->name);
    g_auto(GStrv) params = need_params(need);
    for (char **param = params; *param; param++)
        g_string_append_printf(command, " --set %s", *param);
    guint64 nodes = MAX(MIN(target->nodes, 2), (target->nodes - 1) / TRUSTED_FACTOR + 1);
    return intern_printf("%s --nodes %" G_GUINT64_FORMAT " --ppn %" G_GUINT64_FORMAT " --to %.0f%s",
                         command->str, nodes, target->ppn,
                         fmin(ceil(TRUSTED_FACTOR * need->amount.high), (double)SPAN_MAX_BYTES),
                         rlimit_options(target));
}

Forecast weigh_need(const Prediction *prediction, const Need *need)
{
    Evidence evidence = collect(prediction, need);
    Forecast forecast = {need->title, quantity_unit(need->quantity), VERDICT_UNKNOWN,
                         .need = need->amount,
                         .command = measuring_command(prediction->target, need)};
    if (evidence.limit)
        forecast.capacity = capacity_of(&evidence, evidence.limit, evidence.limit->finding.last_ok);
    if (evidence.refusal) {
        rest_on(&forecast, &evidence, evidence.refusal, VERDICT_FAILS);
        forecast.remedy = "Use an MPI that has this call.";
    } else if (evidence.limit && evidence.by_limit != VERDICT_FITS) {
        rest_on_limit(&forecast, &evidence);
    } else if (evidence.doubt) {
        rest_on(&forecast, &evidence, evidence.doubt, VERDICT_UNKNOWN);
        forecast_say(&forecast, "That failure was seen once, and is not confirmed.");
    } else if (evidence.pass) {
        rest_on_pass(&forecast, &evidence);
    } else if (evidence.furthest) {
        rest_on(&forecast, &evidence, evidence.furthest, VERDICT_UNKNOWN);
        forecast_say(&forecast, "The job needs more than was tried.");
    } else {
        forecast.detail = "Nothing has measured it.";
    }
    if (evidence.plainer && !evidence.refusal)
        forecast_say(&forecast, "The capacity is that of a plainer form of the call.");
    return forecast;
}

void add_side_risks(Prediction *prediction, const Need *need)
{
    const Evidence evidence = {prediction, .need = need};
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        const Trial *failure = failure_of(prediction, row);
        if (!failure || !row->finding.confirmed ||
            series_likeness(row->series, need) != LIKENESS_VARIANT ||
            need->amount.high < capacity_of(&evidence, row, row->finding.first_fail))
            continue;
        Forecast forecast = {
            intern_printf("%s, if made like %s", need->title, series_title(row->series)),
            quantity_unit(need->quantity), .need = need->amount,
            .remedy = prediction_remedy(prediction, failure->cause)};
        rest_on(&forecast, &evidence, row, VERDICT_AT_RISK);
        prediction_add(prediction, forecast);
    }
}

/* The known cause at which a count ends, or NULL. */
static const char *pool_of(const Prediction *prediction, const Need *need)
{
    const Threshold *limit = collect(prediction, need).limit;
    return limit && limit->series->space.growth == GROWTH_ACCUMULATE &&
                   trial_has_known_cause(limit->finding.failure)
               ? limit->finding.failure->cause
               : NULL;
}

void add_shared_pools(Prediction *prediction, const Need *needs, guint count)
{
    for (const Need *a = needs; a < needs + count; a++) {
        const char *pool = pool_of(prediction, a);
        for (const Need *b = a + 1; pool && b < needs + count; b++) {
            if (g_str_equal(a->quantity, b->quantity) ||
                g_strcmp0(pool_of(prediction, b), pool) != 0)
                continue;
            Need both = *a;
            both.title = intern_printf("%s and %s together", a->quantity, b->quantity);
            both.amount = range_plus(a->amount, b->amount);
            prediction_add(prediction, weigh_need(prediction, &both));
        }
    }
}
