/* The order of a run's launches. */
#pragma once

#include "session/session.h"

/* Runs every series until its search is done, it meets an obstacle, or the session must stop.
 * *troubled counts the series that a problem of the set-up has cut short. */
gboolean schedule_run(Session *session, guint *troubled, GError **error);
