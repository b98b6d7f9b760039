#include "predict/peers.h"

#include <math.h>

static Range at_most(Range range, double most)
{
    return (Range){fmin(range.value, most), fmin(range.low, most), fmin(range.high, most)};
}

Peers job_peers(const Prediction *prediction, guint64 nodes)
{
    double ppn = (double)prediction->target->ppn, others = (double)nodes * ppn - 1;
    const WatchedNeed *watched = outlook_whole_rank(prediction->outlook, "peers");
    if (!watched || watched_need_gap(watched, prediction->scale) != DIMENSIONS ||
        watched_need_is_understated(watched, prediction->scale))
        return (Peers){range_exactly(others), range_exactly(others), FALSE};
    Scale scale = prediction->scale;
    scale.of[BY_RANKS] = others + 1;
    /* Collectives add peers along their trees, which no argument shows. */
    double depth = ceil(log2(others + 1));
    Range trees = {depth, 0, 2 * depth};
    return (Peers){
        at_most(range_plus(watched_need_at(watched, scale).amount, trees), others),
        at_most(range_plus(range_times(watched_need_a_node(watched, scale, ppn), 1 / ppn), trees),
                others),
        TRUE};
}
