/* Appends to a run's journal, and keeps the Run in step with it. The first failed write is kept
 * and ends all writing, so callers need to check only at journal_sync(). */
#pragma once

#include "journal/run.h"

typedef struct Journal Journal;

/* Creates or reopens the folder's journal and claims the folder. *run is what it holds so far. */
Journal *journal_open(const char *folder, Run **run, GError **error);
void journal_close(Journal *journal);

/* Takes `facts`. Starts a new journal with its header, or notes a resumption. */
void journal_begin(Journal *journal, const char *plan, json_t *facts);
/* Takes `facts`, and adds them to those known of that MPI or setting. */
void journal_mpi(Journal *journal, const char *name, json_t *facts);
void journal_setting(Journal *journal, const char *name, json_t *facts);
/* A series of the run, as it is now. */
void journal_series(Journal *journal, const Series *series);
/* These also add to the series. */
void journal_trial(Journal *journal, Series *series, const Trial *trial);
void journal_launch(Journal *journal, Series *series, const Launch *launch);

/* A node that failures have followed; and a launch whose failures were that node's. */
void journal_suspect(Journal *journal, const char *host, const char *reason);
void journal_void(Journal *journal, Series *series, guint64 launch);

/* False once another driver has taken the folder over. */
gboolean journal_is_ours(Journal *journal);
gboolean journal_sync(Journal *journal, GError **error);
