#include "session/survey.h"

#include "base/error.h"
#include "base/text.h"
#include "launch/census.h"

#include <stdio.h>

Survey survey_nodes(Session *session, const Library *library)
{
    Site *site = session->site;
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
    site->has_rdma = census->survey.has_rdma;
    site->queue_pair_cap = census->survey.queue_pair_cap;
    return census->survey;
}

gboolean survey_site(Session *session, GError **error)
{
    Site *site = session->site;
    gboolean surveyed = FALSE;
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
