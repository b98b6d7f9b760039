/* Runs a user's command with the library preloaded. */
#pragma once

#include "needs/watched.h"

/* Prepares the job's folder first. *status is as a shell would report it. */
gboolean job_run(WatchedJob *job, char **command, int *status, GError **error);
