/* --submit: a batch script that runs the same command inside an allocation. */
#pragma once

#include "session/session.h"

/* The nodes to ask for: the largest count that the request names, or 2. */
guint64 submit_nodes(const Request *request);

/* Writes the script into `folder` and submits it; with --dry-run, prints it. */
gboolean submit_job(const Session *session, const GPtrArray *planned, const char *folder,
                    GError **error);
