/* Whether one series has become slower. Launches differ more than the calls within one, so a
 * launch is one observation: the mean logarithm of its medians over a band of sizes. */
#pragma once

#include "compare/change.h"

/* Appends a Speed, without its interval, for each band that both have timed. */
void speeds_of(const Series *old, const Series *new, GArray *speeds);

/* Sets a Welch interval such that all of `comparisons` hold together with 95% confidence. */
void speed_set_interval(Speed *speed, guint comparisons);

/* The t with P(|T| > t) = tail, for Student's distribution. */
double student_quantile(double tail, guint freedom);
