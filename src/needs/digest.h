/* Sums up the ranks' records as a watched job. */
#pragma once

#include "needs/records.h"
#include "needs/watched.h"

/* How a rank was left. Strings are interned. */
typedef struct {
    guint64 rank;
    const char *node;
    RankState state;
    const char *library; /* its MPI */
    Usage last;          /* the call that it was in, or else its latest; only the place is set */
    gboolean inside;
} RankEnd;

/* Fills in what the records tell of the job. Returns a RankEnd for each, by rank. */
GArray *digest_records(WatchedJob *job);

/* As watched_load(); but where `watch` was killed before it could sum up, this does. A job in which
 * no rank was seen is bad input. */
WatchedJob *digest_load(const char *folder, GError **error);
