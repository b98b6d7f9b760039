/* The rows of a run that bear on a need. A series counts only as far as it is like the job. */
#pragma once

#include "predict/forecast.h"

/* The rows that decide. Any may be NULL. */
typedef struct {
    const Prediction *prediction;
    const Need *need;
    const Threshold *refusal; /* the MPI lacks the call */
    const Threshold *limit;   /* the confirmed failure that is worst for the job */
    Verdict by_limit;
    const Threshold *doubt;           /* a failure at or below the need that was seen only once */
    const Threshold *pass, *furthest; /* the nearest that covers the need; the highest of all */
    gboolean within, across;          /* passes cover it within a node, and across nodes */
    gboolean other_way;               /* it passes in a form that the job may be using */
    gboolean plainer;                 /* the limit is that of a plainer form than the job's */
} Evidence;

double row_ranks(const Threshold *row);
/* A limit may be a block's or the whole buffer's, and one layout cannot tell which. */
double evidence_capacity(const Evidence *evidence, const Threshold *row, guint64 x);
/* How many times larger the job's layout is. */
double row_distance(const Target *target, const Threshold *row);
/* Where a probe wraps an int on purpose, the limit is arithmetic and not the library's. */
const Trial *library_failure(const Prediction *prediction, const Threshold *row);
Evidence evidence_collect(const Prediction *prediction, const Need *need);
