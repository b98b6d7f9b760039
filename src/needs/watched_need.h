/* One need of a watched job: its peaks in the runs, and from them its amount at any scale. */
#pragma once

#include "needs/trend.h"
#include "needs/watched.h"

typedef struct WatchedNeed {
    Usage usage; /* as in the run with the highest peak; for live objects, at their main maker */
    Trend trend;
    Trend usual;         /* of the median rank; only for the peaks of a whole rank */
    GArray *sightings;   /* Sighting: the real ones */
    gboolean with_steps; /* it may depend on the run's length */
    gboolean guessed;    /* and how, is taken from its growth within runs of one length */
    gboolean wrapped;    /* its int has overflowed in a run, at `wrapped_at` */
    Scale wrapped_at;
    gboolean suspect; /* or may have, unseen: that run is far below the smaller ones' law */
    Scale suspect_at;
    gboolean bounded; /* the trend rests on a mere lower bound, from a run that died or wrapped */
    Scale bounded_at;
    const struct WatchedNeed *each; /* for windows and regions, the bytes of one; or NULL */
} WatchedNeed;

/* Whether it is a number of live objects. */
gboolean quantity_is_stock(const char *quantity);

/* `usages` has one for each of the jobs, without a peak where that lacks it; they are changed. */
WatchedNeed watched_need_of(const GPtrArray *jobs, Usage *usages);

Need watched_need_at(const WatchedNeed *watched, Scale scale);
/* Whether that amount may be too low, as it rests on a lower bound. */
gboolean watched_need_is_understated(const WatchedNeed *watched, Scale scale);
/* Whether the job has at least the size and steps of a run in which it has wrapped. */
gboolean watched_need_is_past_wrap(const WatchedNeed *watched, Scale scale);
/* As trend_gap(). */
Dimension watched_need_gap(const WatchedNeed *watched, Scale scale);
/* Whether a run had this very scale. */
gboolean watched_need_sighted(const WatchedNeed *watched, Scale scale);
/* For the peak of a whole rank: the sum over the node that holds the highest one. */
Range watched_need_a_node(const WatchedNeed *watched, Scale scale, double ppn);
/* Whether a probe measures it, and it is not merely another need over again. */
gboolean watched_need_is_probed(const Need *need);
/* Whether a run that differs in this dimension is among those that would close the gap. */
gboolean watched_need_lacks(const WatchedNeed *watched, Scale scale, Dimension dimension);
