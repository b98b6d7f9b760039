/* Whether the job's ranks can all make contact, by the series whose layout grows. */
#pragma once

#include "predict/forecast.h"

/* Those rows of the prediction (const Threshold *): the ones on real nodes, where there are any. */
GPtrArray *connection_rows(const Prediction *prediction);
/* The command that would measure them near enough to the job. */
const char *connection_command(const Target *target);
/* Says what a figure from this series takes for granted about the job. */
void say_assumptions(Forecast *forecast, const Prediction *prediction, const Series *series);

void predict_connecting(Prediction *prediction);
