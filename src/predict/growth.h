/* Where a watched need crosses its limit, and what the runs leave open. */
#pragma once

#include "predict/forecast.h"

/* Adds that to the forecast of a watched need, and holds its verdict to what the runs support. */
void say_growth(Forecast *forecast, const Prediction *prediction, gboolean by_int);
/* Adds a row for each run that the forecasts so far have lacked. */
void add_missing_runs(Prediction *prediction);

/* "5.4e8", "6,100". */
const char *measure_words(double value);
/* "on 4 ranks at size 1e6 for 30 steps", as far as the runs have those measures. */
const char *scale_words(const Outlook *outlook, Scale scale);
