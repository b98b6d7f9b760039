#include "predict/connections.h"

#include "base/units.h"
#include "needs/gauge.h"
#include "predict/rlimits.h"

GPtrArray *connection_rows(const Prediction *prediction)
{
    g_autoptr(GPtrArray) real = g_ptr_array_new(), emulated = g_ptr_array_new();
    gboolean across = FALSE;
    for (guint i = 0; i < prediction->rows->len; i++) {
        Threshold *row = prediction->rows->pdata[i];
        const Series *series = row->series;
        if (series_likeness(series, &ranks_need) == LIKENESS_NONE ||
            !grows_layout(&series->space) || !(row->finding.last_ok || row->finding.failure))
            continue;
        across |= !series->emulated && series_nodes_at(series, threshold_layout_value(row)) > 1;
        if (!series->emulated)
            g_ptr_array_add(real, row);
        g_ptr_array_add(emulated, row);
    }
    return g_ptr_array_ref(across ? real : emulated);
}

const char *connection_command(const Target *target)
{
    return intern_printf("mpilimits run %s --ppn %" G_GUINT64_FORMAT " --to %" G_GUINT64_FORMAT
                         "%s",
                         need_probe(&ranks_need)->name, target->ppn,
                         MAX(8, (target->nodes - 1) / TRUSTED_FACTOR + 1), rlimit_options(target));
}

void say_assumptions(Forecast *forecast, const Series *series, const Peers *peers)
{
    const char *tcp = series && series->emulated ? "over TCP, as emulated nodes do" : NULL;
    if (!peers || !peers->measured)
        forecast_say(forecast, "This assumes that all pairs of ranks talk%s%s.",
                     tcp ? ", and " : "", tcp ? tcp : "");
    else
        forecast_say(forecast, "By the watched runs, a rank talks to at most %s others%s%s.",
                     format_amount(peers->most.value, "count").text, tcp ? "; this assumes " : "",
                     tcp ? "that they talk over TCP" : "");
}

static double distance(const Target *target, const Series *series, guint64 x)
{
    return MAX((double)target_ranks(target) / (double)series_ranks_at(series, x),
               MAX((double)target->nodes / (double)series_nodes_at(series, x),
                   (double)target->ppn / (double)series_ppn_at(series, x)));
}

static Forecast weigh_failure(const Prediction *prediction, const Threshold *row, Forecast forecast)
{
    const Target *target = prediction->target;
    const Series *series = row->series;
    const Finding *finding = &row->finding;
    const char *excuse = memory_excuse(prediction, row);
    gboolean certain = finding->confirmed && finding->status != STATUS_FLAKY &&
                       !finding->failure->provisional && !excuse;
    gboolean reached = target->nodes >= series_nodes_at(series, finding->first_fail) &&
                       target->ppn >= series_ppn_at(series, finding->first_fail);
    forecast.verdict = !finding->confirmed  ? VERDICT_UNKNOWN
                       : certain && reached ? VERDICT_FAILS
                                            : VERDICT_AT_RISK;
    forecast.basis = series->ppn == target->ppn || series->nodes == target->nodes
                         ? BASIS_MEASURED
                         : BASIS_EXTRAPOLATED;
    forecast.remedy = prediction_remedy(prediction, finding->failure->cause);
    if (certain && series->ppn == target->ppn) {
        forecast.safe_nodes = finding->last_ok;
        forecast.failing_nodes = finding->first_fail;
    }
    if (!finding->confirmed)
        forecast_say(&forecast, "That failure was seen once, and is not confirmed.");
    if (excuse)
        forecast_say(&forecast, "%s", excuse);
    return forecast;
}

/* Without a basis where the row says nothing about the job. */
static Forecast weigh_row(const Prediction *prediction, const Threshold *row, Forecast forecast)
{
    const Series *series = row->series;
    const Finding *finding = &row->finding;
    double passed = (double)series_ranks_at(series, finding->last_ok);
    gboolean fails = finding->failure && failure_holds_for_job(prediction, row);
    forecast.last_ok = finding->last_ok;
    forecast.first_fail = finding->first_fail;
    forecast.capacity = fails && finding->confirmed ? passed : 0;
    forecast.detail = prediction_quote(prediction, row);
    if (fails && forecast.need.value > passed) {
        forecast = weigh_failure(prediction, row, forecast);
    } else if (finding->last_ok && pass_holds_for_job(prediction, series) &&
               (prediction->target->nodes == 1 || series_nodes_at(series, finding->last_ok) > 1)) {
        forecast.verdict = VERDICT_FITS;
        forecast.basis = BASIS_MEASURED;
        forecast_stretch(&forecast, distance(prediction->target, series, finding->last_ok),
                         (guint64)passed);
    }
    if (forecast.verdict != VERDICT_UNKNOWN &&
        (series->emulated || forecast.verdict != VERDICT_FITS))
        say_assumptions(&forecast, series, NULL);
    return forecast;
}

static gboolean passes_within_a_node(const Prediction *prediction)
{
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        const Series *series = row->series;
        if (series_likeness(series, &ranks_need) != LIKENESS_NONE && row->finding.last_ok &&
            series_ppn_at(series, row->finding.last_ok) > 1 &&
            pass_holds_for_job(prediction, series))
            return TRUE;
    }
    return FALSE;
}

/* A failure outranks any pass, and a near pass a far one. */
static gboolean says_more(const Forecast *a, const Forecast *b)
{
    if (!a->basis || !b->basis)
        return a->basis != BASIS_NONE;
    if (MIN(a->verdict, b->verdict) <= VERDICT_AT_RISK)
        return a->verdict < b->verdict || (a->verdict == b->verdict && a->capacity < b->capacity);
    return a->beyond < b->beyond || (a->beyond == b->beyond && a->verdict < b->verdict);
}

void predict_connecting(Prediction *prediction)
{
    const Target *target = prediction->target;
    /* A job whose ranks keep to a few peers never does. */
    Peers peers = job_peers(prediction, target->nodes);
    if (peers.mean.high < (double)target_ranks(target) / 2 && peers.measured)
        return;
    g_autoptr(GPtrArray) rows = connection_rows(prediction);
    const Forecast blank = {
        ranks_need.title,
        "count",
        VERDICT_UNKNOWN,
        .need = range_exactly((double)target_ranks(target)),
        .detail = rows->len ? "Nothing has measured it with the job's nodes and limits."
                            : "Nothing has measured it.",
        .command = connection_command(target)};
    Forecast best = blank;
    for (guint i = 0; i < rows->len; i++) {
        Forecast forecast = weigh_row(prediction, rows->pdata[i], blank);
        best = says_more(&forecast, &best) ? forecast : best;
    }
    if (best.verdict == VERDICT_FITS && target->ppn > 1 && !passes_within_a_node(prediction)) {
        best.verdict = VERDICT_UNKNOWN;
        forecast_say(&best, "Nothing has measured it between ranks of one node.");
    }
    if (rows->len > 0 || target->nodes > 1)
        prediction_add(prediction, best);
}
