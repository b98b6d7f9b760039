/* Needs that a probe measures directly: windows, communicators and the size of a read. */
#include "predict/prediction.h"

#include "base/units.h"

typedef struct {
    const char *name; /* as in Spec.answers */
    const char *limit, *unit;
    guint64 amount;
} Need;

/* A series that fails at once says nothing about how much fits, and one that grows something else
 * has another axis; either can still put the job at risk. */
static gboolean measures_capacity(const Threshold *row)
{
    const char *grown = series_param(row->series, "grow");
    return row->finding.status != STATUS_BROKEN && (!*grown || g_str_equal(grown, "total"));
}

/* Where any series has failed, the lowest failure; else the highest pass on the most ranks. */
static gboolean is_tighter(const Threshold *row, const Threshold *best)
{
    const Finding *a = &row->finding, *b = &best->finding;
    if (!a->failure != !b->failure)
        return a->failure != NULL;
    if (a->last_ok != b->last_ok)
        return a->failure ? a->last_ok < b->last_ok : a->last_ok > b->last_ok;
    return series_ranks_at(row->series, 1) > series_ranks_at(best->series, 1);
}

static const Threshold *tightest_row(const Prediction *prediction, const char *need)
{
    const Threshold *best = NULL;
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        if (series_answers(row->series, need) && measures_capacity(row) &&
            (!best || is_tighter(row, best)))
            best = row;
    }
    return best;
}

/* Then it depends on how the job makes its calls. */
static gboolean some_way_passes(const Prediction *prediction, Need need)
{
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        if (series_answers(row->series, need.name) && measures_capacity(row) &&
            row->finding.last_ok >= need.amount)
            return TRUE;
    }
    return FALSE;
}

static const char *evidence(const Prediction *prediction, const Threshold *row)
{
    return intern_printf("%s: %s.", series_name(prediction->run, row->series),
                         threshold_verdict(row));
}

static void predict_need(Prediction *prediction, Need need)
{
    const Threshold *row = tightest_row(prediction, need.name);
    Forecast forecast = {need.limit, need.unit, VERDICT_UNKNOWN, .need = (double)need.amount,
                         .detail = "Nothing has measured it."};
    forecast.command =
        intern_printf("mpilimits run %s --nodes %" G_GUINT64_FORMAT " --ppn %" G_GUINT64_FORMAT
                      " --to %" G_GUINT64_FORMAT,
                      spec_answering(need.name)->name,
                      MAX(1, (prediction->target->nodes + TRUSTED_FACTOR - 1) / TRUSTED_FACTOR),
                      prediction->target->ppn, MIN(2 * need.amount, SPAN_MAX_BYTES));
    if (!row) {
        prediction_add(prediction, forecast, 0);
        return;
    }
    const Finding *finding = &row->finding;
    forecast.basis = BASIS_MEASURED;
    forecast.last_ok = finding->last_ok;
    forecast.first_fail = finding->first_fail;
    forecast.detail = evidence(prediction, row);
    if (finding->failure) {
        forecast.capacity = (double)finding->last_ok;
        forecast.verdict = verdict_by_capacity(forecast.need, forecast.capacity);
        if (forecast.verdict == VERDICT_FAILS &&
            (need.amount < finding->first_fail || finding->failure->provisional ||
             some_way_passes(prediction, need)))
            forecast.verdict = VERDICT_AT_RISK;
        forecast.remedy = remedy_for(prediction, finding->failure->cause);
    } else if (need.amount <= finding->last_ok) {
        forecast.verdict = VERDICT_FITS;
    }
    prediction_add(prediction, forecast, series_ranks_at(row->series, 1));
}

static void predict_side_risks(Prediction *prediction, Need need)
{
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        if (!series_answers(row->series, need.name) || measures_capacity(row) ||
            !row->finding.failure || row->finding.first_fail > need.amount)
            continue;
        prediction_add(
            prediction,
            (Forecast){intern_printf("%s, if made like %s", need.limit, series_title(row->series)),
                       need.unit, VERDICT_AT_RISK, BASIS_MEASURED, (double)need.amount,
                       .last_ok = row->finding.last_ok, .first_fail = row->finding.first_fail,
                       .detail = evidence(prediction, row),
                       .remedy = remedy_for(prediction, row->finding.failure->cause)},
            0);
    }
}

/* Where both have ended for the same reason, they come out of one pool. */
static void predict_shared_pool(Prediction *prediction, Need first, Need second)
{
    const Threshold *a = tightest_row(prediction, first.name),
                    *b = tightest_row(prediction, second.name);
    if (first.amount && second.amount && a && b && a->finding.failure && b->finding.failure &&
        a->finding.failure->cause == b->finding.failure->cause &&
        !g_str_equal(a->finding.failure->cause, "unknown"))
        predict_need(prediction,
                     (Need){first.name,
                            intern_printf("%s and %s together", first.limit, second.limit), "count",
                            first.amount + second.amount});
}

void predict_needs(Prediction *prediction)
{
    const Target *target = prediction->target;
    const Need needs[] = {
        {"windows", "windows", "count", target->windows},
        {"communicators", "communicators", "count", target->communicators},
        {"read-bytes", "one read", "bytes", target->read_bytes},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++) {
        if (needs[i].amount) {
            predict_need(prediction, needs[i]);
            predict_side_risks(prediction, needs[i]);
        }
    }
    predict_shared_pool(prediction, needs[0], needs[1]);
}
