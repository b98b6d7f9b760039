/* Runs one launch to its end, and records its passes as they come. */
#pragma once

#include "launch/account.h"
#include "launch/command_line.h"

/* How a launch ended, before any judgement. */
typedef struct {
    Account account;
    Child child;
    gsize own_log_bytes; /* what follows in the log is the launcher's answer to being stopped */
    double seconds, overhead_seconds;
    double silent_seconds; /* above 0 if it was ended for making no progress for so long */
    gboolean provisional;  /* that was less than the whole timeout */
    gboolean stopped;      /* by the session, or at a point that would take too long */
} Observation;

/* `journal` may be NULL. */
gboolean supervise(Session *session, Journal *journal, Series *series, const Attempt *attempt,
                   const CommandLine *line, guint64 id, Observation *seen, GError **error);
void observation_clear(Observation *seen);
