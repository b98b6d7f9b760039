/* The limits on descriptors and memory that a series had, and that the job will have. */
#pragma once

#include "predict/forecast.h"

/* A series' --rlimit, or else what its ranks found; 0 for unknown, G_MAXUINT64 for unlimited. */
guint64 series_rlimit(const Run *run, const Series *series, const char *name);
/* The target's; or else the highest that a series of the same probe as `like` had. */
guint64 job_rlimit(const Prediction *prediction, const Series *like, const char *name);

/* A pass holds for a job with as much of everything, a failure for one with no more. */
gboolean pass_holds_for_job(const Prediction *prediction, const Series *series);
gboolean failure_holds_for_job(const Prediction *prediction, const Threshold *row);

/* Why the job may have the memory that the row's failure has run out of, as a sentence; or NULL. */
const char *memory_excuse(const Prediction *prediction, const Threshold *row);
/* A figure of the target's machine; where not given, that of the run's under `key`, or 0. */
guint64 given_or_found(const Prediction *prediction, guint64 figure, const char *key);

/* " --rlimit nofile=64" for what the target sets, or "". */
const char *rlimit_options(const Target *target);
