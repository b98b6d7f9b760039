#ifndef MEDIAN_H
#define MEDIAN_H

#include <stddef.h>

typedef struct {
    double median;
    double low, high; /* a distribution-free 95% interval; both 0 with 5 samples or fewer */
} Median;

/* Sorts the samples, of which there is at least one. */
Median median_of(double *samples, size_t count);

#endif
