/* What was seen of a launch and of its nodes, before any judgement. Strings are interned. */
#pragma once

#include "common/protocol.h"

#include <glib.h>

/* How far rank 0 says that the launch has got. On a shared file system this may lag. */
typedef struct {
    gboolean started, ready, finalizing, done;
    gboolean in_call; /* the open point's first call has not returned on all ranks */
    Position at;
    guint64 last_begun;
    Phase phase;
} Story;

/* The first failing rank's own account. */
typedef struct {
    const char *kind; /* an outcome's name or a KIND_ word; NULL while no rank has failed */
    Phase phase;
    Position at;
    const char *text;
} RankFailure;

typedef struct {
    double seconds;       /* of silence that it allows */
    gboolean provisional; /* shorter than a hang must last to be reported */
} Deadline;

typedef struct {
    Story story;
    RankFailure failure;
    gboolean records_lost;   /* the ranks may have been unable to write, as on a full disk */
    const char *stop_reason; /* why it was ended from outside, or NULL */
    double too_slow_seconds; /* above 0 if it was ended at a point that would take so long */
    Deadline missed;         /* its seconds are above 0 if it was ended for its silence */
    int status;              /* the launcher's */
    const char *log;         /* any bytes */
    gsize log_bytes;
    gsize own_log_bytes; /* what follows is the launcher's answer to being stopped */
    double seconds, overhead_seconds;
} Observation;

/* A look at some nodes, by one process on each that needs no working MPI. */
typedef struct {
    guint64 cores, memory; /* the least of any */
    guint64 without_scratch;
    gboolean has_rdma;      /* any of them */
    guint64 queue_pair_cap; /* of their smallest device; 0 where unknown */
    gboolean oom_killed;    /* any process on them, while the launch ran */
    gboolean unkillable;    /* a rank has survived SIGKILL */
    const char *lost;       /* what is wrong with the nodes that are named as bad, or NULL */
    const char *complaint;  /* why no node can be reached at all, or NULL */
    gboolean outage;        /* not even one that the launch never used */
    gboolean allocation_ended;
} Survey;
