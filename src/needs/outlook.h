/* The needs of a job that has been watched in one or more small runs, at any scale. */
#pragma once

#include "needs/watched_need.h"

#define WATCHED_RUNS_MAX 64

typedef struct {
    GPtrArray *jobs;            /* WatchedJob, the largest last */
    GArray *needs;              /* WatchedNeed */
    gboolean sized, with_steps; /* whether the runs have a --size, and --steps */
} Outlook;

#define OUTLOOK_NEED(outlook, i) (&g_array_index((outlook)->needs, WatchedNeed, i))

/* Takes the jobs. Runs of which only some have a --size or --steps are bad input. */
Outlook *outlook_of(GPtrArray *jobs, GError **error);
Outlook *outlook_load(const char *const *folders, guint count, GError **error);
void outlook_free(Outlook *outlook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outlook, outlook_free)

/* What is 0 is taken from the largest run. A measure that the runs lack is bad input. */
gboolean outlook_scale(const Outlook *outlook, guint64 ranks, guint64 size, guint64 steps,
                       Scale *scale, GError **error);
/* The peak of a whole rank, such as its peers; or NULL. */
const WatchedNeed *outlook_whole_rank(const Outlook *outlook, const char *quantity);
