/* Holds all that is known of a job's needs against the limits of MPI and of a run. */
#pragma once

#include "predict/forecast.h"

/* For the target's last stage. `run` and `thresholds` may be NULL. An MPI or setting that the run
 * lacks is bad input. */
Prediction *prediction_make(const Target *target, const Run *run, const GArray *thresholds,
                            const Catalogue *catalogue, GError **error);
/* Each in turn, with the prediction itself last; then NULL. */
const Prediction *prediction_stage(const Prediction *prediction, guint stage);
void prediction_free(Prediction *prediction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prediction, prediction_free)
