/* How long a launch may be silent. Pure. */
#pragma once

#include "journal/run.h"
#include "judge/observation.h"
#include "search/search.h"

/* What a launch's deadlines go by. */
typedef struct {
    double timeout;
    guint64 ranks;
    gboolean remote, crowded;
    guint64 measured_ranks;  /* the largest start-up of this MPI so far, or 0 */
    double measured_seconds; /* the slowest of that size */
    gboolean finalize_hangs; /* this MPI has already used up the whole timeout there */
} Pace;

/* Adds what the run's launches have shown, for a launch of this series. */
void pace_learn(Pace *pace, const Run *run, const Series *series);

Deadline start_up_deadline(const Pace *pace, gboolean patient);
/* `overhead_seconds` is what this launch took to start. */
Deadline launch_deadline(const Pace *pace, const Series *series, const Attempt *attempt,
                         const Story *story, double overhead_seconds);
/* The predicted time of the open point if that ends the climb, else 0. */
double too_slow_seconds(const Pace *pace, const Series *series, const Attempt *attempt,
                        const Story *story);
