#include "needs/wraps.h"

#include "base/units.h"
#include "needs/trend.h"

#include <math.h>

static gboolean is_int_argument(const Usage *usage)
{
    return (g_str_equal(usage->quantity, "count") ||
            g_str_equal(usage->quantity, "displacement")) &&
           !strstr(usage->form, "addressing=large");
}

/* The peak has collapsed, or it is what an int makes of the expected one. A displacement's sign is
 * not kept. */
static gboolean is_wrap_of(double expected, const Usage *usage, double smaller_peak)
{
    double rest = fmod(expected, 0x1p32), peak = (double)usage->peak;
    if (g_str_equal(usage->quantity, "displacement"))
        rest = fmin(rest, 0x1p32 - rest);
    return (expected >= 0x1p32 && peak < smaller_peak / 2) ||
           (expected >= 0x1p31 && fabs(rest - peak) <= 1e-3 * peak);
}

/* By the law of the smaller runs; 0 where they do not tell it. */
static double expected_by_law(const GArray *smaller, Scale scale)
{
    const Sighting *runs = (const Sighting *)smaller->data;
    Trend trend = trend_fit(runs, smaller->len, SHAPE_PRODUCT);
    if (!trend_separates(&trend, BY_STEPS))
        scale.of[BY_STEPS] = runs->at.of[BY_STEPS];
    return trend.sizes > 1 && trend_gap(&trend, runs->at, scale) == DIMENSIONS
               ? trend_at(&trend, scale).value
               : 0;
}

/* What the peak stood for, or 0. Without a law, it is taken to be in proportion to the size. */
static double unwrapped(const GArray *smaller, double by_law, const Usage *usage, Scale at)
{
    for (guint i = 0; i < smaller->len; i++) {
        const Sighting *other = &g_array_index(smaller, Sighting, i);
        double expected =
            by_law > 0 ? by_law : other->amount * at.of[BY_SIZE] / other->at.of[BY_SIZE];
        if (other->at.of[BY_RANKS] == at.of[BY_RANKS] && is_wrap_of(expected, usage, other->amount))
            return expected;
    }
    return is_wrap_of(by_law, usage, 0) ? by_law : 0;
}

/* The same peak at two sizes is a bound that the program keeps to. */
static gboolean is_plateau(const GPtrArray *jobs, const Usage *usages, guint at)
{
    for (guint i = 0; i < jobs->len; i++)
        if (usages[i].peak == usages[at].peak && JOB_AT(jobs, i)->size != JOB_AT(jobs, at)->size)
            return TRUE;
    return FALSE;
}

static GArray *smaller_runs(const GPtrArray *jobs, const Usage *usages, guint at)
{
    GArray *smaller = g_array_new(FALSE, FALSE, sizeof(Sighting));
    for (guint i = 0; JOB_AT(jobs, i)->size < JOB_AT(jobs, at)->size; i++) {
        Sighting run = {job_scale(JOB_AT(jobs, i)), (double)usages[i].peak};
        if (usages[i].peak && !usages[i].wrapped && JOB_AT(jobs, i)->complete)
            g_array_append_val(smaller, run);
    }
    return smaller;
}

const WatchedJob *find_full_wraps(const GPtrArray *jobs, Usage *usages)
{
    const WatchedJob *suspect = NULL;
    for (guint i = 0; i < jobs->len; i++) {
        Usage *usage = &usages[i];
        if (!usage->peak || usage->wrapped || !is_int_argument(usage) ||
            is_plateau(jobs, usages, i))
            continue;
        g_autoptr(GArray) smaller = smaller_runs(jobs, usages, i);
        Scale at = job_scale(JOB_AT(jobs, i));
        double by_law = smaller->len > 1 ? expected_by_law(smaller, at) : 0;
        double real = unwrapped(smaller, by_law, usage, at);
        if (real > 0) {
            usage->wrapped = TRUE;
            usage->peak = (guint64)fmin(real, (double)QUANTITY_MAX);
        } else if (by_law >= 0x1p32 && JOB_AT(jobs, i)->complete) {
            usage->peak = 0;
            suspect = suspect ? suspect : JOB_AT(jobs, i);
        }
    }
    return suspect;
}
