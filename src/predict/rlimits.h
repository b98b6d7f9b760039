/* The limits on descriptors and locked memory that a series had, and that the job will have. */
#pragma once

#include "predict/forecast.h"

/* A series' --rlimit, or else what its ranks found; 0 for unknown, G_MAXUINT64 for unlimited. */
guint64 series_rlimit(const Run *run, const Series *series, const char *name);
/* The target's; or else the highest that a series of the same probe as `like` had. */
guint64 job_rlimit(const Prediction *prediction, const Series *like, const char *name);

/* A pass holds for a job with as much of everything, a failure for one with no more. */
gboolean pass_holds_for_job(const Prediction *prediction, const Series *series);
gboolean failure_holds_for_job(const Prediction *prediction, const Threshold *row);

/* " --rlimit nofile=64" for what the target sets, or "". */
const char *rlimit_options(const Target *target);
