/* --submit: a batch script that runs the same command inside an allocation. */
#pragma once

#include "session/session.h"

/* Makes the site the allocation that the job will ask for, with made-up names for its nodes. */
gboolean submit_imagine_allocation(Site *site, const Request *request, GError **error);

/* Writes the script into `folder` and submits it; with --dry-run, prints it. */
gboolean submit_job(const Session *session, const GPtrArray *planned, const char *folder,
                    GError **error);
