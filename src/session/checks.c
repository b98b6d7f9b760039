#include "session/checks.h"

#include "base/error.h"
#include "base/files.h"
#include "base/tool.h"
#include "judge/judge.h"
#include "launch/flight.h"
#include "plan/expand.h"
#include "plan/parse.h"
#include "session/signals.h"

#include <stdio.h>
#include <string.h>

#define BUSY_SAMPLES 1000000
#define LATENCY_BYTES 8
#define BANDWIDTH_BYTES (4 * MIB)

/* It is in no run; the caller frees it. */
static Series *exchange_series(const Session *session, const Library *library, guint nodes)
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

/* To its end, on the first nodes or the last. With `samples`, it is stopped as soon as its ranks
 * are busy. */
static Flight *fly(Session *session, const Series *series, GArray *points, guint64 samples,
                   gboolean on_last_nodes, GError **error)
{
    g_autoptr(GPtrArray) hosts = session_usable_hosts(session);
    if (!site_is_lone(session->site) && hosts->len < series->nodes) {
        unable(error, "only %u node(s) are left without the suspect ones", hosts->len);
        return NULL;
    }
    guint unused = hosts->len - (guint)MIN(hosts->len, series->nodes);
    g_ptr_array_remove_range(hosts, on_last_nodes ? 0 : hosts->len - unused, unused);
    Orders orders =
        session_orders(session, series, &(Attempt){ROLE_CLIMB, points, .patient = TRUE}, hosts);
    orders.samples = samples;
    orders.pace.finalize_hangs = TRUE; /* no finding here, so not worth the wait */
    Flight *flight = flight_start(&orders, error);
    while (flight && flight_advance(flight)) {
        if (session_must_stop(session) || signals_want_suspension() ||
            (samples && flight->account.story.at.x))
            flight_stop(flight, session->stop_reason ? session->stop_reason : "it was stopped");
        children_wait();
    }
    if (!flight || !signals_want_suspension())
        return flight;
    flight_free(flight);
    signals_suspend();
    return fly(session, series, points, samples, on_last_nodes, error);
}

/* Returns NULL, with *problem set, unless the points have all passed. */
static Flight *run_exchange(Session *session, const Series *series, guint64 last_bytes,
                            const char **problem)
{
    g_autoptr(GArray) points = values_new();
    g_array_append_vals(points, (guint64[]){LATENCY_BYTES, last_bytes}, last_bytes ? 2 : 1);
    g_autoptr(GError) error = NULL;
    g_autoptr(Flight) flight = fly(session, series, points, 0, FALSE, &error);
    /* One sick node must not condemn the MPI. */
    if (flight && flight->account.passes->len < points->len && flight->orders.witness &&
        !session_must_stop(session)) {
        flight_free(flight);
        flight = fly(session, series, points, 0, TRUE, &error);
    }
    *problem = error ? g_intern_string(error->message) : NULL;
    if (!flight || flight->account.passes->len == points->len)
        return g_steal_pointer(&flight);
    Case it = {series, &flight->orders.attempt, session->catalogue,
               .mpi_version = flight->orders.library->version};
    Verdict verdict = judge(&it, &flight->seen, &flight->survey);
    *problem = verdict.ending == ENDING_FAILED ? verdict.failure.message : verdict.message;
    return NULL;
}

const char *check_launch(Session *session, const Library *library, guint nodes, json_t **facts)
{
    g_autoptr(Series) series = exchange_series(session, library, nodes);
    const char *problem;
    g_autoptr(Flight) flight = run_exchange(session, series, 0, &problem);
    if (facts)
        *facts = flight ? json_incref(flight->account.facts) : NULL;
    return problem;
}

/* Ranks that are still busy in MPI are what a hang leaves. */
const char *check_clean_up(Session *session, const Library *library, guint nodes)
{
    g_autoptr(Series) series = exchange_series(session, library, nodes);
    g_autoptr(GArray) points = values_new();
    g_array_append_val(points, (guint64){BANDWIDTH_BYTES});
    g_autoptr(GError) error = NULL;
    g_autoptr(Flight) flight = fly(session, series, points, BUSY_SAMPLES, FALSE, &error);
    if (!flight)
        return g_intern_string(error->message);
    Survey after = survey_nodes(session, library);
    if (flight->survey.unkillable)
        return "a rank could not be killed";
    if (after.complaint || after.lost)
        return intern_printf("after a job was stopped, %s",
                             after.lost ? after.lost : after.complaint);
    return flight->seen.stop_reason ? NULL : "the job to be stopped did not start";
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
            problem = check_launch(session, library, MIN(session->site->hosts->len, 2), NULL);
    }
    if (problem && asked_for)
        library->obstacle = intern_printf("srun cannot start this MPI with any PMI: %s", problem);
    else if (problem)
        library_pair_launcher(library, NULL, NULL, NULL);
}

json_t *measure_link(Session *session, const Library *library, const char *setting,
                     const char **problem)
{
    g_autoptr(Series) series = exchange_series(session, library, 2);
    series->setting = setting;
    g_autoptr(Flight) flight = run_exchange(session, series, BANDWIDTH_BYTES, problem);
    if (!flight)
        return NULL;
    const GArray *passes = flight->account.passes;
    return json_pack("{sf sf sb}", "latency_s", TRIAL_AT(passes, 0)->median_s, "bytes_per_s",
                     BANDWIDTH_BYTES / TRIAL_AT(passes, 1)->median_s, "emulated", series->emulated);
}

Survey survey_nodes(Session *session, const Library *library)
{
    const Site *site = session->site;
    if (site_is_lone(site))
        return (Survey){site->cores, .memory = site->available_memory};
    g_autoptr(GPtrArray) hosts = session_usable_hosts(session);
    if (hosts->len == 0)
        return (Survey){.complaint = "all nodes are suspect"};
    Orders orders = session_survey_orders(session, library, hosts);
    g_autoptr(Census) census = census_start(&orders, FALSE);
    while (census_advance(census)) {
        if (session_must_stop(session))
            census_hurry(census);
        children_wait();
    }
    const char *host;
    json_t *problem;
    json_object_foreach (census->bad_nodes, host, problem) {
        session_leave_out(session, host, json_string_value(problem));
        fprintf(stderr, "mpilimits: %s is left out: it %s\n", host, json_string_value(problem));
    }
    return census->survey;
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
        Survey survey = survey_nodes(session, library);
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
