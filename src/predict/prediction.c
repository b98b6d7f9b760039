#include "predict/prediction.h"

#include "base/error.h"
#include "predict/connections.h"
#include "predict/gather.h"
#include "predict/memory.h"
#include "predict/resources.h"
#include "predict/typed.h"
#include "predict/watched.h"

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

static int compare_verdicts(gconstpointer left, gconstpointer right)
{
    const Forecast *a = left, *b = right;
    return a->minor != b->minor ? a->minor - b->minor : (int)a->verdict - (int)b->verdict;
}

static void stage_free(gpointer data)
{
    Prediction *stage = data;
    g_ptr_array_unref(stage->rows);
    g_array_unref(stage->forecasts);
    g_free(stage->target);
    g_free(stage);
}

/* Without a layout, it is that of the largest watched run. */
static gboolean settle_scale(Prediction *stage, GError **error)
{
    Target *target = stage->target;
    const GPtrArray *jobs = stage->outlook->jobs;
    const WatchedJob *largest = jobs->pdata[jobs->len - 1];
    guint64 ranks = target_ranks(target);
    if (!ranks) {
        target->ppn = largest->ppn;
        target->nodes = (largest->ranks - 1) / largest->ppn + 1;
    }
    return outlook_scale(stage->outlook, ranks, target->size, target->steps, &stage->scale, error);
}

static gboolean predict_stage(Prediction *stage, Target target, const GArray *thresholds,
                              GError **error)
{
    stage->target = g_new(Target, 1);
    *stage->target = target;
    stage->rows = g_ptr_array_new();
    stage->forecasts = g_array_new(FALSE, FALSE, sizeof(Forecast));
    if ((stage->run && !select_rows(stage, thresholds, error)) ||
        (stage->outlook && !settle_scale(stage, error)))
        return FALSE;
    predict_watched(stage);
    predict_gather(stage);
    predict_typed_needs(stage);
    if (!stage->outlook || stage->target->nodes > 1) {
        predict_connecting(stage);
        predict_resources(stage);
    }
    predict_node_memory(stage);
    g_array_sort(stage->forecasts, compare_verdicts);
    return TRUE;
}

Prediction *prediction_make(const Target *target, const Run *run, const GArray *thresholds,
                            const Catalogue *catalogue, GError **error)
{
    Prediction blank = {.run = run, .catalogue = catalogue};
    if (target->watched_count &&
        !(blank.outlook = outlook_load(target->watched, target->watched_count, error)))
        return NULL;
    g_autoptr(Prediction) last = g_new(Prediction, 1);
    *last = blank;
    last->earlier = g_ptr_array_new_with_free_func(stage_free);
    guint stages = target_stages(target);
    gboolean made = predict_stage(last, target_at_stage(target, stages - 1), thresholds, error);
    for (guint i = 0; made && i + 1 < stages; i++) {
        Prediction *stage = g_new(Prediction, 1);
        *stage = blank;
        g_ptr_array_add(last->earlier, stage);
        made = predict_stage(stage, target_at_stage(target, i), thresholds, error);
    }
    return made ? g_steal_pointer(&last) : NULL;
}

const Prediction *prediction_stage(const Prediction *prediction, guint stage)
{
    return stage < prediction->earlier->len    ? prediction->earlier->pdata[stage]
           : stage == prediction->earlier->len ? prediction
                                               : NULL;
}

void prediction_free(Prediction *prediction)
{
    g_ptr_array_unref(prediction->earlier);
    if (prediction->outlook)
        outlook_free(prediction->outlook);
    stage_free(prediction);
}
