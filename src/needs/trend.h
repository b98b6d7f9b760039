/* How a watched need grows with the job. With a handful of runs several laws may fit; the range
 * covers them all. */
#pragma once

#include "needs/laws.h"
#include "needs/need.h"

typedef struct {
    Laws laws;
    Scale least, most;                         /* that were sighted */
    guint sizes;                               /* how many different ones */
    double directions[DIMENSIONS][DIMENSIONS]; /* in which the sightings differ; orthonormal logs */
    guint direction_count;
} Trend;

/* From one sighting or more. What does not vary among them has no effect on the laws. */
Trend trend_fit(const Sighting *sightings, guint count, Shape shape);
Range trend_at(const Trend *trend, Scale scale);
gboolean trend_depends_on(const Trend *trend, Dimension dimension);

/* The dimension in which a run is missing to tell the amount at `to`, or DIMENSIONS if none is.
 * `from` is any sighted scale. */
Dimension trend_gap(const Trend *trend, Scale from, Scale to);
/* A step too small to be a gap may still change the amount: by up to this factor. */
double trend_leeway(const Trend *trend, Scale from, Scale to);
/* Whether the sightings differ in a way that tells this dimension's effect from the others'. */
gboolean trend_separates(const Trend *trend, Dimension dimension);
/* The least value of one dimension at which the amount exceeds `limit`; 0 if there is none. */
double trend_crossing(const Trend *trend, Scale scale, Dimension dimension, double limit);
