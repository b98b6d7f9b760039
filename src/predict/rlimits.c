#include "predict/rlimits.h"

#include "base/pairs.h"

static const struct {
    const char *name, *cause;
} rlimits[] = {{"nofile", "descriptors"}, {"memlock", "locked-memory"}};

static guint64 given(const Target *target, const char *name)
{
    return g_str_equal(name, "nofile") ? target->nofile : target->memlock;
}

guint64 series_rlimit(const Run *run, const Series *series, const char *name)
{
    const char *text = pair_text(series->rlimits, name);
    if (!text)
        text = fact_text(run_rank_facts(run, series->mpi), name);
    return g_str_equal(text, "unlimited") ? G_MAXUINT64 : g_ascii_strtoull(text, NULL, 10);
}

guint64 job_rlimit(const Prediction *prediction, const Series *like, const char *name)
{
    guint64 limit = given(prediction->target, name), highest = 0;
    for (guint i = 0; !limit && i < prediction->rows->len; i++) {
        const Series *series = ((Threshold *)prediction->rows->pdata[i])->series;
        guint64 had =
            series->probe == like->probe ? series_rlimit(prediction->run, series, name) : 0;
        highest = MAX(highest, had);
    }
    return limit ? limit : highest;
}

gboolean pass_holds_for_job(const Prediction *prediction, const Series *series)
{
    for (size_t i = 0; i < G_N_ELEMENTS(rlimits); i++) {
        guint64 limit = given(prediction->target, rlimits[i].name);
        if (limit && limit < series_rlimit(prediction->run, series, rlimits[i].name))
            return FALSE;
    }
    return TRUE;
}

gboolean failure_holds_for_job(const Prediction *prediction, const Threshold *row)
{
    const Series *series = row->series;
    for (size_t i = 0; i < G_N_ELEMENTS(rlimits); i++) {
        const char *name = rlimits[i].name;
        gboolean to_blame = pair_text(series->rlimits, name) ||
                            g_str_equal(row->finding.failure->cause, rlimits[i].cause);
        if (to_blame &&
            job_rlimit(prediction, series, name) > series_rlimit(prediction->run, series, name))
            return FALSE;
    }
    return TRUE;
}

guint64 given_or_found(const Prediction *prediction, guint64 figure, const char *key)
{
    const json_t *facts = prediction->run ? prediction->run->session : NULL;
    return figure ? figure : (guint64)MAX(0, json_integer_value(json_object_get(facts, key)));
}

const char *memory_excuse(const Prediction *prediction, const Threshold *row)
{
    const Trial *failure = row->finding.failure;
    const Target *target = prediction->target;
    if (failure->outcome != OUTCOME_OOM && !g_str_equal(failure->cause, CAUSE_OUT_OF_MEMORY))
        return NULL;
    if (row->series->emulated)
        return "Emulated nodes share one machine's memory; real ones each have their own.";
    if (target->memory > given_or_found(prediction, 0, "available_memory"))
        return "The job's nodes may have more memory than the run's had.";
    return target->ppn < series_ppn_at(row->series, failure->x)
               ? "The job has fewer ranks to share a node's memory."
               : NULL;
}

const char *rlimit_options(const Target *target)
{
    const char *options = "";
    for (size_t i = 0; i < G_N_ELEMENTS(rlimits); i++) {
        guint64 limit = given(target, rlimits[i].name);
        if (limit)
            options = intern_printf(
                "%s --rlimit %s=%s", options, rlimits[i].name,
                limit == G_MAXUINT64 ? "unlimited" : intern_printf("%" G_GUINT64_FORMAT, limit));
    }
    return options;
}
