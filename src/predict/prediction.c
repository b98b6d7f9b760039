#include "predict/prediction.h"

#include "base/error.h"
#include "predict/connections.h"
#include "predict/evidence.h"
#include "predict/gather.h"
#include "predict/resources.h"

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
            row->kind == ROW_THRESHOLD && (i == 0 || row[-1].series != row->series))
            g_ptr_array_add(prediction->rows, (gpointer)row);
    }
    return prediction->setting != NULL;
}

static void predict_typed_needs(Prediction *prediction)
{
    const Target *target = prediction->target;
    for (const Need *need = target->needs; need < target->needs + target->need_count; need++) {
        prediction_add(prediction, weigh_need(prediction, need));
        add_side_risks(prediction, need);
    }
    add_shared_pools(prediction, target->needs, target->need_count);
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
    predict_typed_needs(prediction);
    predict_connecting(prediction);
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
