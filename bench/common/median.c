#include "common/median.h"

#include <math.h>
#include <stdlib.h>

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

Median median_of(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, compare_doubles);
    Median result = {.median = (samples[(count - 1) / 2] + samples[count / 2]) / 2};
    if (count > 5) {
        double n = (double)count, reach = 1.96 * sqrt(n);
        result.low = samples[(size_t)fmax(1, floor((n - reach) / 2)) - 1];
        result.high = samples[(size_t)fmin(n, ceil(1 + (n + reach) / 2)) - 1];
    }
    return result;
}
