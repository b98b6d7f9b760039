/* Small launches outside the plan, which tell whether and how well an MPI runs here. */
#pragma once

#include "session/session.h"

/* Two ranks exchange messages, on one node or two. Returns why that failed, or NULL. `facts`,
 * unless it is NULL, gets what the ranks have told about their surroundings. */
const char *check_launch(Session *session, const Library *library, guint nodes, json_t **facts);
/* Stops such a job while its ranks are busy. Returns what went wrong, or NULL. */
const char *check_clean_up(Session *session, const Library *library, guint nodes);

/* srun must be told which PMI the MPI speaks, and only a trial shows that. Where none works and
 * the user has not asked for srun, the MPI's own launcher takes over. */
void choose_pmi(Session *session, Library *library);

/* Latency and bandwidth between two nodes as facts; or NULL, with *problem set. */
json_t *measure_link(Session *session, const Library *library, const char *setting,
                     const char **problem);

/* Of all usable nodes. Those that do not answer are left out of the session. */
Survey survey_nodes(Session *session, const Library *library);
/* Surveys all nodes with the first MPI that can, and takes their cores and memory. */
gboolean survey_site(Session *session, GError **error);
