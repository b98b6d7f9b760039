#include "predict/weigh.h"

#include "needs/gauge.h"
#include "predict/evidence.h"
#include "predict/rlimits.h"

#include <math.h>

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
    const char *excuse = memory_excuse(evidence->prediction, row);
    if (excuse) {
        forecast_say(forecast, "%s", excuse);
    } else if (forecast->verdict == VERDICT_FAILS && evidence->other_way) {
        forecast->verdict = VERDICT_AT_RISK;
        forecast_say(forecast, "It passes when the calls are made in another way.");
    } else if (forecast->verdict == VERDICT_AT_RISK && need_adds_up(evidence->need) &&
               row_ranks(row) != (double)target_ranks(target)) {
        forecast_say(forecast, "That layout does not tell whether the limit is on a rank's share "
                               "or on the total.");
    }
    forecast->remedy = prediction_remedy(evidence->prediction, row->finding.failure->cause);
    forecast_stretch(forecast, row_distance(target, row), (guint64)row_ranks(row));
}

static void rest_on_pass(Forecast *forecast, const Evidence *evidence)
{
    const Threshold *row = evidence->pass;
    const Target *target = evidence->prediction->target;
    rest_on(forecast, evidence, row, VERDICT_FITS);
    forecast_stretch(forecast, row_distance(target, row), (guint64)row_ranks(row));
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

/* It measures the need near enough to the target's layout. */
static const char *measuring_command(const Target *target, const Need *need)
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
    Evidence evidence = evidence_collect(prediction, need);
    Forecast forecast = {need->title, quantity_unit(need->quantity), VERDICT_UNKNOWN,
                         .need = need->amount,
                         .command = measuring_command(prediction->target, need)};
    if (evidence.limit)
        forecast.capacity =
            evidence_capacity(&evidence, evidence.limit, evidence.limit->finding.last_ok);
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
        const Trial *failure = library_failure(prediction, row);
        if (!failure || !row->finding.confirmed ||
            series_likeness(row->series, need) != LIKENESS_VARIANT ||
            need->amount.high < evidence_capacity(&evidence, row, row->finding.first_fail))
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
    const Threshold *limit = evidence_collect(prediction, need).limit;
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
