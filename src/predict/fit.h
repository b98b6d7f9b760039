/* A simple curve through measurements, with a range that widens beyond them. */
#pragma once

#include <glib.h>

#define FIT_POINTS_MIN 3

typedef struct {
    double x, y;
} Sample;

typedef struct {
    const char *form;
    double (*shape)(double x);
    double intercept, slope; /* y = intercept + slope * shape(x) */
    double residual;         /* the largest */
    double least, most;      /* the measured x */
} Fit;

typedef struct {
    double value, low, high;
} Range;

/* Linear, unless leaving out each sample in turn clearly prefers another form. It needs
 * FIT_POINTS_MIN samples, all with different x. */
Fit fit_samples(const Sample *samples, guint count);
Range fit_at(const Fit *fit, double x);
