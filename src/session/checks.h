/* Small launches outside the plan, which tell whether and how well an MPI runs here. */
#pragma once

#include "session/session.h"

/* Two ranks that exchange messages, on one node or two. It is in no run; the caller frees it. */
Series *exchange_series(const Session *session, const Library *library, guint nodes);

/* Runs that once. Returns why it failed, or NULL. */
const char *check_launch(Session *session, const Library *library, guint nodes);

/* srun must be told which PMI the MPI speaks, and only a trial shows that. Where none works and
 * the user has not asked for srun, the MPI's own launcher takes over. */
void choose_pmi(Session *session, Library *library);

/* Latency and bandwidth between two nodes as facts; or NULL, with *problem set. */
json_t *measure_link(Session *session, const Library *library, const char *setting,
                     const char **problem);

/* Surveys all nodes with the first MPI that can, and takes their cores and memory. */
gboolean survey_site(Session *session, GError **error);
