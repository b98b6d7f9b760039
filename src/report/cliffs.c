#include "report/cliffs.h"

/* How much more the time must grow than the size does. */
#define CLIFF_FACTOR 2.0

static gboolean is_dependable(const Trial *trial)
{
    return trial->outcome == OUTCOME_OK && trial->role == ROLE_CLIMB && trial->ci_low_s > 0 &&
           !trial->neighbours;
}

/* From the top of one interval to the bottom of another, so that noise makes no cliff. */
static double excess(const Trial *before, const Trial *after)
{
    return after->ci_low_s / before->ci_high_s / ((double)after->x / (double)before->x);
}

Cliff series_cliff(const Series *series)
{
    Cliff cliff = {0};
    double steepest = CLIFF_FACTOR;
    /* With more ranks than cores, the kernel's time slices make steps of their own. */
    if (series->sparse || series_oversubscribed_at(series, series->space.from) ||
        grows_layout(&series->space))
        return cliff;
    const Trial *before = NULL, *step = NULL;
    for (guint i = 0; i < series->found.trials->len; i++) {
        const Trial *next = TRIAL_AT(series->found.trials, i);
        if (!is_dependable(next) || (step && next->x <= step->x))
            continue;
        /* It must last: a single slow point is a disturbance. */
        if (before && excess(before, step) > steepest && next->ci_low_s > step->ci_low_s / 1.5) {
            steepest = excess(before, step);
            cliff = (Cliff){before->x, step->x, before->median_s, step->median_s};
        }
        before = step;
        step = next;
    }
    return cliff;
}
