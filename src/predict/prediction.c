#include "predict/prediction.h"

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"

#define RISK_SHARE 0.9

const char *const verdict_names[] = {"will fail", "at risk", "unknown", "fits", "estimate"};
const char *const basis_names[] = {"", "measured", "derived", "extrapolated"};

guint64 target_ranks(const Target *target)
{
    return target->nodes * target->ppn;
}

const char *remedy_for(const Prediction *prediction, const char *cause)
{
    const Cause *known = catalogue_find(prediction->catalogue, cause);
    return known ? cause_first_remedy(known, prediction->run
                                                 ? run_mpi_version(prediction->run, prediction->mpi)
                                                 : NULL)
                 : NULL;
}

Verdict verdict_by_capacity(double need, double capacity)
{
    return need > capacity                ? VERDICT_FAILS
           : need > RISK_SHARE * capacity ? VERDICT_AT_RISK
                                          : VERDICT_FITS;
}

void prediction_add(Prediction *prediction, Forecast forecast, guint64 measured_ranks)
{
    guint64 ranks = target_ranks(prediction->target);
    if (measured_ranks && ranks > measured_ranks) {
        forecast.basis = BASIS_EXTRAPOLATED;
        forecast.beyond = (double)ranks / (double)measured_ranks;
    }
    if (forecast.beyond > TRUSTED_FACTOR && forecast.verdict == VERDICT_FITS) {
        forecast.verdict = VERDICT_UNKNOWN;
        forecast.detail =
            intern_printf("No limit seen up to %s ranks. %s", format_count(measured_ranks).text,
                          forecast.detail ? forecast.detail : "");
    }
    if (forecast.verdict > VERDICT_AT_RISK)
        forecast.remedy = NULL;
    if (forecast.verdict != VERDICT_UNKNOWN)
        forecast.command = NULL;
    g_array_append_val(prediction->forecasts, forecast);
}

static const char *choose_from(const char *what, json_t *by_name, const char *wanted,
                               GError **error)
{
    g_autofree const char **names = fact_names(by_name);
    if (!wanted && names[0] && !names[1])
        return names[0];
    if (!wanted) {
        g_autofree char *list = g_strjoinv(", ", (GStrv)names);
        bad_input(error, "the run has several MPIs; choose one with --mpi from: %s", list);
        return NULL;
    }
    int index = choose_name(what, names, wanted, error);
    return index < 0 ? NULL : names[index];
}

static gboolean select_rows(Prediction *prediction, const GArray *thresholds, GError **error)
{
    const Target *target = prediction->target;
    prediction->mpi = choose_from("MPI", prediction->run->mpis, target->mpi, error);
    prediction->setting =
        prediction->mpi ? choose_from("setting", prediction->run->settings,
                                      target->setting ? target->setting : DEFAULT_SETTING, error)
                        : NULL;
    for (guint i = 0; i < thresholds->len; i++) {
        const Threshold *row = THRESHOLD_AT(thresholds, i);
        if (row->series->mpi == prediction->mpi && row->series->setting == prediction->setting &&
            (i == 0 || row[-1].series != row->series) &&
            (row->finding.last_ok || row->finding.first_fail))
            g_ptr_array_add(prediction->rows, (gpointer)row);
    }
    return prediction->setting != NULL;
}

static int compare_verdicts(gconstpointer left, gconstpointer right)
{
    return (int)((const Forecast *)left)->verdict - (int)((const Forecast *)right)->verdict;
}

Prediction *prediction_make(const Target *target, const Run *run, const GArray *thresholds,
                            const Catalogue *catalogue, GError **error)
{
    g_autoptr(Prediction) prediction = g_new(Prediction, 1);
    *prediction = (Prediction){target, run, catalogue, .rows = g_ptr_array_new(),
                               .forecasts = g_array_new(FALSE, FALSE, sizeof(Forecast))};
    if (run && !select_rows(prediction, thresholds, error))
        return NULL;
    predict_gather(prediction);
    predict_needs(prediction);
    predict_resources(prediction);
    g_array_sort(prediction->forecasts, compare_verdicts);
    return g_steal_pointer(&prediction);
}

void prediction_free(Prediction *prediction)
{
    g_ptr_array_unref(prediction->rows);
    g_array_unref(prediction->forecasts);
    g_free(prediction);
}
