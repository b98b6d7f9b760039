#include "needs/trend.h"

#include <math.h>

/* Scales that differ by less than about a fifth are the same run for telling causes apart. */
#define DISTINCT 0.18
/* A halo's share of a small problem makes its power look this much lower than it will be. */
#define POWER_DRIFT 0.17
/* Of any law. */
#define POWER_MAX 3
#define SCALE_MAX 0x1p50

/* Takes what the known directions explain out of the way from one scale to another. Returns the
 * length of the rest. */
static double unexplained(const Trend *trend, Scale from, Scale to, double rest[DIMENSIONS])
{
    for (int d = 0; d < DIMENSIONS; d++)
        rest[d] = log(to.of[d] / from.of[d]);
    for (guint i = 0; i < trend->direction_count; i++) {
        const double *direction = trend->directions[i];
        double along = rest[0] * direction[0] + rest[1] * direction[1] + rest[2] * direction[2];
        for (int d = 0; d < DIMENSIONS; d++)
            rest[d] -= along * direction[d];
    }
    return hypot(hypot(rest[0], rest[1]), rest[2]);
}

static void survey(Trend *trend, const Sighting *sightings, guint count)
{
    trend->least = trend->most = sightings[0].at;
    for (guint i = 0; i < count; i++) {
        Scale at = sightings[i].at;
        guint first = 0;
        while (sightings[first].at.of[BY_SIZE] != at.of[BY_SIZE])
            first++;
        trend->sizes += first == i;
        double rest[DIMENSIONS], length = unexplained(trend, sightings[0].at, at, rest);
        for (int d = 0; d < DIMENSIONS; d++) {
            trend->least.of[d] = fmin(trend->least.of[d], at.of[d]);
            trend->most.of[d] = fmax(trend->most.of[d], at.of[d]);
            if (length > DISTINCT)
                trend->directions[trend->direction_count][d] = rest[d] / length;
        }
        trend->direction_count += length > DISTINCT;
    }
}

Trend trend_fit(const Sighting *sightings, guint count, Shape shape)
{
    Trend trend = {0};
    survey(&trend, sightings, count);
    gboolean varies[DIMENSIONS];
    for (int d = 0; d < DIMENSIONS; d++)
        varies[d] = trend.most.of[d] > trend.least.of[d];
    trend.laws = laws_fit(sightings, count, varies, shape);
    return trend;
}

/* How far the powers that were merely fitted may carry the amount off, as a factor. */
static double drift(const Trend *trend, const Law *law, Scale scale, gboolean upwards)
{
    double exponent = 0;
    for (int d = 0; d < DIMENSIONS; d++) {
        double beyond =
            fmax(log(scale.of[d] / trend->most.of[d]), log(trend->least.of[d] / scale.of[d]));
        double doubt = law->power[d] == round(law->power[d]) ? 0 : POWER_DRIFT;
        /* Two sizes cannot tell a low power from a constant beside a line. */
        if (d == BY_SIZE && doubt > 0 && upwards && trend->sizes < 3)
            doubt = fmax(doubt, 1 - law->power[d]);
        exponent += doubt * fmax(0, beyond);
    }
    return trend->laws.exact ? 1 : exp(exponent);
}

Range trend_at(const Trend *trend, Scale scale)
{
    Range range = range_exactly(fmax(0, law_at(&trend->laws.each[0], scale)));
    for (const Law *law = trend->laws.each; law < trend->laws.each + trend->laws.count; law++) {
        double value = law_at(law, scale), doubt = law_doubt(law, scale);
        range.low = fmin(range.low, fmax(0, value - doubt) / drift(trend, law, scale, FALSE));
        range.high = fmax(range.high, (value + doubt) * drift(trend, law, scale, TRUE));
    }
    return range;
}

gboolean trend_depends_on(const Trend *trend, Dimension dimension)
{
    const Law *law = &trend->laws.each[0];
    return law->factor > 0 && (fabs(law->power[dimension]) > 0.05 ||
                               (dimension == BY_RANKS && law->ranks_form != TIMES_ONE));
}

gboolean trend_separates(const Trend *trend, Dimension dimension)
{
    Scale one = {{1, 1, 1}}, doubled = one;
    doubled.of[dimension] = 2;
    return trend_gap(trend, one, doubled) == DIMENSIONS;
}

Dimension trend_gap(const Trend *trend, Scale from, Scale to)
{
    double rest[DIMENSIONS];
    if (unexplained(trend, from, to, rest) <= DISTINCT)
        return DIMENSIONS;
    Dimension widest = BY_RANKS;
    for (Dimension d = BY_SIZE; d < DIMENSIONS; d++)
        widest = fabs(rest[d]) > fabs(rest[widest]) - 1e-9 ? d : widest;
    return widest;
}

double trend_leeway(const Trend *trend, Scale from, Scale to)
{
    double rest[DIMENSIONS], length = unexplained(trend, from, to, rest);
    return length > 1e-9 && length <= DISTINCT ? exp(POWER_MAX * length) : 1;
}

double trend_crossing(const Trend *trend, Scale scale, Dimension dimension, double limit)
{
    const Law *law = &trend->laws.each[0];
    double below = 0, above = scale.of[dimension] = SCALE_MAX;
    if (!trend_depends_on(trend, dimension) || law_at(law, scale) <= limit)
        return 0;
    while (above - below > 1) {
        scale.of[dimension] = floor((below + above) / 2);
        *(law_at(law, scale) > limit + 1e-6 ? &above : &below) = scale.of[dimension];
    }
    return above;
}
