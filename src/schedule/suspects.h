/* A sick node is no limit: failures without a known cause are repeated on other nodes first. */
#pragma once

#include "schedule/state.h"

/* Remembers where a launch has failed, unless its cause is known. */
void suspects_note_launch(Schedule *schedule, const Job *job, const Verdict *verdict);
/* Opens an inquiry if the task's decision rests on such a failure. */
void suspects_consider(Schedule *schedule, Task *task);

/* The task's series on the nodes that its inquiry tries next, and the value to run there. */
Series *suspects_subject(const Task *task, guint64 *x);
/* Takes in the end of an inquiry's launch. Returns whether it has named a node. */
gboolean suspects_conclude(Schedule *schedule, const Job *job, const Verdict *verdict);

/* Names the node in the journal, and keeps all later launches off it. */
void suspects_leave_out(Schedule *schedule, const char *host, const char *reason);
void suspicion_clear(Suspicion *suspicion);
