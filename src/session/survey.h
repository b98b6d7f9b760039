/* What the nodes have, and which of them answer. */
#pragma once

#include "session/session.h"

/* Of all usable nodes. Those that do not answer are left out of the session. The site learns of
 * their RDMA devices. */
Survey survey_nodes(Session *session, const Library *library);
/* Surveys all nodes with the first MPI that can, and takes their cores and memory. */
gboolean survey_site(Session *session, GError **error);
