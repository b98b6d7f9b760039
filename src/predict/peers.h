/* How many others a rank of the job talks to. */
#pragma once

#include "predict/forecast.h"

typedef struct {
    Range most, mean;  /* of any rank; and of the ranks on that one's node */
    gboolean measured; /* by watched runs; otherwise it is all ranks */
} Peers;

Peers job_peers(const Prediction *prediction, guint64 nodes);
