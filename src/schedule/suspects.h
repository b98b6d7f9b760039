/* A sick node is no limit: failures without a known cause are repeated on other nodes first. */
#pragma once

#include "schedule/state.h"

/* For the journal: the nodes of a launch that has failed for no known cause, or "". */
const char *suspects_hosts_of(const Job *job, const Verdict *verdict);
/* Take in such launches: those of earlier sessions, and the one that has just been recorded. */
void suspects_recall(Schedule *schedule, Task *task);
void suspects_note_launch(Schedule *schedule, Task *task);
/* Opens an inquiry if the task's decision rests on such a failure. */
void suspects_consider(Schedule *schedule, Task *task);

/* The task's series on the nodes that its inquiry tries next, and the value to run there. */
Series *suspects_subject(const Task *task, guint64 *x);
/* Takes in the end of an inquiry's launch. Returns whether it has named a node. */
gboolean suspects_conclude(Schedule *schedule, const Job *job, const Verdict *verdict);

/* Names the node in the journal, voids its unexplained failures, and keeps launches off it. */
void suspects_leave_out(Schedule *schedule, const char *host, const char *reason);
void suspicion_clear(Suspicion *suspicion);
