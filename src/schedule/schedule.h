/* The one part of a run that acts: it hands out nodes and time, applies the judge's verdicts and
 * writes the journal. */
#pragma once

#include "session/folder.h"

/* Runs every series until its search is done, it meets an obstacle, or the session must stop.
 * *troubled counts the series that a problem of the set-up has cut short. */
gboolean schedule_run(Session *session, Folder *folder, const Machine *machine, guint *troubled,
                      GError **error);
