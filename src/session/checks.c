#include "session/checks.h"

#include "base/error.h"
#include "base/files.h"
#include "base/tool.h"
#include "launch/survey.h"
#include "plan/expand.h"
#include "plan/parse.h"
#include "schedule/attempt.h"

#include <string.h>

#define LATENCY_BYTES 8
#define BANDWIDTH_BYTES (4 * MIB)

Series *exchange_series(const Session *session, const Library *library, guint nodes)
{
    g_autofree char *plan = data_path("data/exchange.ini");
    char *argv[] = {"run",
                    "--plan",
                    plan,
                    nodes > 1 ? "--nodes=2" : "--nodes=1",
                    nodes > 1 ? "--ppn=1" : "--ppn=2",
                    NULL};
    g_autoptr(Request) request = request_parse(G_N_ELEMENTS(argv) - 1, argv, "", NULL);
    Machine machine = {session->site->hosts->len, session->site->cores, .memory = G_MAXUINT64};
    g_autoptr(GPtrArray) mpis = g_ptr_array_new();
    g_ptr_array_add(mpis, (gpointer)library->name);
    g_autoptr(GPtrArray) series = plan_expand(request, &machine, mpis, NULL);
    return g_ptr_array_steal_index(series, 0);
}

/* Returns why the points did not all pass, or NULL. */
static const char *run_exchange(Session *session, Series *series, guint64 last_bytes)
{
    g_autoptr(GArray) points = values_new();
    g_array_append_vals(points, (guint64[]){LATENCY_BYTES, last_bytes}, last_bytes ? 2 : 1);
    g_autoptr(GError) error = NULL;
    if (!attempt_run(session, series, &(Attempt){ROLE_CLIMB, points, .patient = TRUE}, FALSE,
                     &error))
        return g_intern_string(error->message);
    const Launch *launch = last_launch(series);
    if (launch->ending != ENDING_FAILED)
        return launch->ending == ENDING_FINISHED ? NULL : launch->message;
    const Trial *failure = TRIAL_AT(series->found.trials, series->found.trials->len - 1);
    return failure->phase == PHASE_FINALIZE ? NULL : failure->message;
}

const char *check_launch(Session *session, const Library *library, guint nodes)
{
    Series *series = exchange_series(session, library, nodes);
    const char *problem = run_exchange(session, series, 0);
    series_free(series);
    return problem;
}

void choose_pmi(Session *session, Library *library)
{
    Launcher *launcher = &library->launcher;
    if (library->obstacle || !launcher->row->needs_pmi || launcher->template)
        return;
    /* The list goes to one stream or the other, by version. */
    g_autofree char *offered =
        tool_output((const char *[]){"sh", "-c", "\"$0\" --mpi=list 2>&1", launcher->program, NULL},
                    library->envp, NULL);
    gboolean asked_for = library->request->launcher || session->request->launcher;
    const char *pmis = *library->family->pmis || !asked_for ? library->family->pmis : "pmi2";
    const char *problem = "it offers none that this MPI is known to speak";
    g_auto(GStrv) candidates = g_strsplit(pmis, " ", -1);
    for (char **pmi = candidates; offered && *pmi && problem; pmi++) {
        launcher->pmi = g_intern_string(*pmi);
        if (strstr(offered, *pmi))
            problem = check_launch(session, library, MIN(session->site->hosts->len, 2));
    }
    if (problem && asked_for)
        library->obstacle = intern_printf("srun cannot start this MPI with any PMI: %s", problem);
    else if (problem)
        library_pair_launcher(library, NULL, NULL, NULL);
}

json_t *measure_link(Session *session, const Library *library, const char *setting,
                     const char **problem)
{
    Series *series = exchange_series(session, library, 2);
    series->setting = setting;
    json_t *link = NULL;
    *problem = run_exchange(session, series, BANDWIDTH_BYTES);
    if (!*problem)
        link =
            json_pack("{sf sf sb}", "latency_s", TRIAL_AT(series->found.trials, 0)->median_s,
                      "bytes_per_s", BANDWIDTH_BYTES / TRIAL_AT(series->found.trials, 1)->median_s,
                      "emulated", series->emulated);
    series_free(series);
    return link;
}

gboolean survey_site(Session *session, GError **error)
{
    Site *site = session->site;
    gboolean surveyed = FALSE;
    for (guint i = 0; i < session->libraries->len; i++)
        choose_pmi(session, session->libraries->pdata[i]);
    for (guint i = 0; i < session->libraries->len && !surveyed; i++) {
        Library *library = session->libraries->pdata[i];
        if (library->obstacle)
            continue;
        Survey survey = survey_nodes(session, library, site->hosts->len);
        if (survey.complaint && session_must_stop(session))
            return unable(error, "nothing was run: %s", session->stop_reason);
        if (survey.complaint) {
            library->obstacle =
                intern_printf("cannot start a process on every node: %s", survey.complaint);
            continue;
        }
        if (survey.without_scratch)
            return unable(error, "%" G_GUINT64_FORMAT " node(s) cannot write to %s",
                          survey.without_scratch, session_scratch(session));
        site->cores = site->slots ? MIN(site->slots, survey.cores) : survey.cores;
        site->available_memory = survey.memory;
        surveyed = TRUE;
    }
    return session_needs_a_library(session, error);
}
