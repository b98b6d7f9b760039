/* Whether the job's ranks can all make contact, by the series whose layout grows. */
#pragma once

#include "predict/peers.h"

/* Those rows of the prediction (const Threshold *): the ones on real nodes, where there are any. */
GPtrArray *connection_rows(const Prediction *prediction);
/* The command that would measure them near enough to the job. */
const char *connection_command(const Target *target);
/* Says what a figure takes for granted about the job. `series` and `peers` may be NULL. */
void say_assumptions(Forecast *forecast, const Series *series, const Peers *peers);

void predict_connecting(Prediction *prediction);
