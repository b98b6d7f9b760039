/* A look at the real nodes, by one process on each that needs no working MPI. It also ends the
 * ranks and removes the shared-memory files that this session's launches have left there. */
#pragma once

#include "session/session.h"

typedef struct {
    guint64 answered;      /* nodes */
    guint64 cores, memory; /* the least of any */
    guint64 unkillable, without_scratch;
    gboolean oom_killed;   /* since the survey before */
    const char *complaint; /* why some node did not answer, or NULL */
} Survey;

/* Of the first `nodes` nodes. On a lone machine it looks without a launch. */
Survey survey_nodes(Session *session, const Library *library, guint64 nodes);
