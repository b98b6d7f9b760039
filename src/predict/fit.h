/* A simple curve through measurements, with a range that widens beyond them. */
#pragma once

#include "needs/need.h"

#define FIT_POINTS_MIN 3

typedef struct {
    double x, y;
} Sample;

typedef struct {
    const char *form;
    double (*shape)(double x);
    double intercept, slope;   /* y = intercept + slope * shape(x) */
    double flattest, steepest; /* the slopes that the samples leave open */
    double residual;           /* the largest, or the noise */
    double step;               /* the height of a jump among the samples, or 0 */
    double least, most;        /* the measured x */
} Fit;

/* Linear, unless leaving out each sample in turn clearly prefers another form. It needs
 * FIT_POINTS_MIN samples, by rising x. */
Fit fit_samples(const Sample *samples, guint count);
/* The same where any sample may be off by the share `noise`, however well they line up. A single
 * jump, as when a pool is set up, is then a step, and does not go on as a slope. */
Fit fit_noisy_samples(const Sample *samples, guint count, double noise);
Range fit_at(const Fit *fit, double x);
