#include "needs/watched_need.h"

#include "needs/gauge.h"
#include "needs/wraps.h"

#include <math.h>

#define SMALL_OBJECT_BYTES (64 * KIB)
/* A peak disproves a law if it lies above the law's range by this factor. */
#define DISPROOF 1.02

gboolean quantity_is_stock(const char *quantity)
{
    static const char *const stocks[] = {"communicators", "windows",  "datatypes",
                                         "regions",       "requests", NULL};
    return g_strv_contains(stocks, quantity);
}

static Trend fit(const GArray *sightings, const char *quantity, gboolean accumulates)
{
    Shape shape = g_str_equal(quantity, "memory")              ? SHAPE_MEMORY
                  : quantity_is_stock(quantity) || accumulates ? SHAPE_STOCK
                                                               : SHAPE_PRODUCT;
    return trend_fit((const Sighting *)sightings->data, sightings->len, shape);
}

static Trend fit_peaks(const GPtrArray *jobs, const Usage *usages, const WatchedNeed *need,
                       gboolean usual)
{
    g_autoptr(GArray) sightings = g_array_new(FALSE, FALSE, sizeof(Sighting));
    for (guint i = 0; i < jobs->len; i++) {
        Sighting sighting = {job_scale(JOB_AT(jobs, i)),
                             (double)(usual ? MAX(usages[i].usual, 1) : usages[i].peak)};
        if (!usages[i].peak)
            continue;
        sighting.at.of[BY_STEPS] = need->with_steps ? sighting.at.of[BY_STEPS] : 1;
        g_array_append_val(sightings, sighting);
        /* A run of twice the length would have grown by as much again. */
        sighting.at.of[BY_STEPS] *= 2;
        sighting.amount += (double)usages[i].grown;
        if (need->guessed)
            g_array_append_val(sightings, sighting);
    }
    return fit(sightings, need->usage.quantity,
               need->guessed || g_str_equal(need->usage.quantity, "tag"));
}

/* From the usages that have a peak. */
static WatchedNeed fit_runs(const GPtrArray *jobs, const Usage *usages)
{
    WatchedNeed need = {.usage = {.call = "", .quantity = ""},
                        .sightings = g_array_new(FALSE, FALSE, sizeof(Sighting))};
    gboolean grows = FALSE;
    for (guint i = 0; i < jobs->len; i++) {
        Sighting sighting = {job_scale(JOB_AT(jobs, i)), (double)usages[i].peak};
        if (!usages[i].peak)
            continue;
        g_array_append_val(need.sightings, sighting);
        need.usage = usages[i].peak >= need.usage.peak ? usages[i] : need.usage;
        grows |= usages[i].grown > 0;
    }
    /* What has not grown within a run depends on its length only if runs show that it does. */
    Trend plain = fit(need.sightings, need.usage.quantity, FALSE);
    gboolean shown = trend_separates(&plain, BY_STEPS);
    need.with_steps = JOB_AT(jobs, 0)->steps && (grows || shown);
    need.guessed = need.with_steps && !shown;
    need.trend = fit_peaks(jobs, usages, &need, FALSE);
    need.usual = *need.usage.call ? need.trend : fit_peaks(jobs, usages, &need, TRUE);
    return need;
}

static Scale own_scale(const WatchedNeed *watched, Scale scale)
{
    scale.of[BY_STEPS] = watched->with_steps ? scale.of[BY_STEPS] : 1;
    return scale;
}

/* The highest peak of the runs that had this very scale, or 0. */
static double peak_at(const WatchedNeed *watched, Scale scale)
{
    double peak = 0;
    for (guint i = 0; i < watched->sightings->len; i++) {
        const Sighting *sighting = &g_array_index(watched->sightings, Sighting, i);
        if (sighting->at.of[BY_RANKS] == scale.of[BY_RANKS] &&
            sighting->at.of[BY_SIZE] == scale.of[BY_SIZE] &&
            (!watched->with_steps || sighting->at.of[BY_STEPS] == scale.of[BY_STEPS]))
            peak = fmax(peak, sighting->amount);
    }
    return peak;
}

static gboolean is_at_least(const WatchedNeed *watched, Scale scale, Scale run)
{
    return scale.of[BY_SIZE] >= run.of[BY_SIZE] &&
           (!watched->with_steps || scale.of[BY_STEPS] >= run.of[BY_STEPS]);
}

static Range amount_by_law(const WatchedNeed *watched, Scale scale)
{
    Range range = trend_at(&watched->trend, scale);
    Scale from = g_array_index(watched->sightings, Sighting, 0).at;
    double leeway =
        trend_leeway(&watched->trend, own_scale(watched, from), own_scale(watched, scale));
    range = (Range){range.value, range.low / leeway, range.high * leeway};
    /* No simple law may fit a lower bound, which holds for larger sizes all the same. */
    Scale run = watched->bounded_at;
    if (watched->bounded && scale.of[BY_RANKS] == run.of[BY_RANKS] &&
        is_at_least(watched, scale, run)) {
        double least = peak_at(watched, run);
        range = (Range){fmax(range.value, least), fmax(range.low, least), fmax(range.high, least)};
    }
    return range;
}

/* The peak of a run that has died or wrapped is only a lower bound. */
static gboolean is_bound(const GPtrArray *jobs, const Usage *usages, guint i)
{
    return usages[i].peak && (usages[i].wrapped || !JOB_AT(jobs, i)->complete);
}

/* Lower bounds are left out, unless there is nothing else, or they disprove the others' law. */
static WatchedNeed fit_with_bounds(const GPtrArray *jobs, const Usage *usages)
{
    g_autofree Usage *kept = g_memdup2(usages, jobs->len * sizeof *usages);
    gboolean any_sound = FALSE;
    for (guint i = 0; i < jobs->len; i++) {
        kept[i].peak = is_bound(jobs, usages, i) ? 0 : kept[i].peak;
        any_sound |= kept[i].peak > 0;
    }
    WatchedNeed need = fit_runs(jobs, any_sound ? kept : usages);
    const WatchedJob *lowest = NULL;
    for (guint i = jobs->len; i-- > 0;) {
        double most = amount_by_law(&need, job_scale(JOB_AT(jobs, i))).high;
        if (is_bound(jobs, usages, i) &&
            (any_sound ? (double)usages[i].peak > DISPROOF * most : usages[i].wrapped)) {
            kept[i] = usages[i];
            lowest = JOB_AT(jobs, i);
        }
    }
    if (lowest && any_sound) {
        g_array_unref(need.sightings);
        need = fit_runs(jobs, kept);
    }
    need.bounded = lowest != NULL;
    need.bounded_at = lowest ? job_scale(lowest) : need.bounded_at;
    return need;
}

WatchedNeed watched_need_of(const GPtrArray *jobs, Usage *usages)
{
    const WatchedJob *suspect = find_full_wraps(jobs, usages);
    WatchedNeed need = fit_with_bounds(jobs, usages);
    need.suspect = suspect != NULL;
    need.suspect_at = suspect ? job_scale(suspect) : need.suspect_at;
    for (guint i = jobs->len; i-- > 0;) {
        need.wrapped |= usages[i].wrapped;
        need.wrapped_at = usages[i].wrapped ? job_scale(JOB_AT(jobs, i)) : need.wrapped_at;
    }
    return need;
}

gboolean watched_need_is_understated(const WatchedNeed *watched, Scale scale)
{
    return watched->bounded && !(watched_need_sighted(watched, scale) &&
                                 scale.of[BY_SIZE] < watched->bounded_at.of[BY_SIZE]);
}

gboolean watched_need_is_past_wrap(const WatchedNeed *watched, Scale scale)
{
    return watched->wrapped && is_at_least(watched, scale, watched->wrapped_at);
}

gboolean watched_need_sighted(const WatchedNeed *watched, Scale scale)
{
    return peak_at(watched, scale) > 0;
}

/* Large windows may run out of pinned memory long before their number matters. */
static const char *form_at(const WatchedNeed *watched, Scale scale)
{
    double bytes = watched->each ? watched_need_at(watched->each, scale).amount.value : 0;
    return bytes > SMALL_OBJECT_BYTES ? intern_printf("%s size=%.0f", watched->usage.form,
                                                      fmin(exp2(ceil(log2(bytes))), GIB))
                                      : watched->usage.form;
}

Need watched_need_at(const WatchedNeed *watched, Scale scale)
{
    const Usage *usage = &watched->usage;
    double peak = peak_at(watched, scale);
    return (Need){*usage->call ? intern_printf("%s: %s", usage_place(usage), usage->quantity)
                               : usage->quantity,
                  usage->quantity, form_at(watched, scale),
                  peak > 0 ? range_exactly(peak) : amount_by_law(watched, scale), usage->call_site};
}

Dimension watched_need_gap(const WatchedNeed *watched, Scale scale)
{
    Scale from = g_array_index(watched->sightings, Sighting, 0).at;
    return watched_need_sighted(watched, scale)
               ? DIMENSIONS
               : trend_gap(&watched->trend, own_scale(watched, from), own_scale(watched, scale));
}

Range watched_need_a_node(const WatchedNeed *watched, Scale scale, double ppn)
{
    return range_plus(watched_need_at(watched, scale).amount,
                      range_times(trend_at(&watched->usual, scale), ppn - 1));
}

gboolean watched_need_is_probed(const Need *need)
{
    /* Without gaps, a buffer's extent is its bytes. */
    return need_probe(need) &&
           (!g_str_equal(need->quantity, "extent") || strstr(need->form, "memory=scattered"));
}

gboolean watched_need_lacks(const WatchedNeed *watched, Scale scale, Dimension dimension)
{
    const Trend *trend = &watched->trend;
    Dimension gap = watched_need_gap(watched, scale);
    double planned = own_scale(watched, scale).of[dimension];
    gboolean never_varied = trend->least.of[dimension] == trend->most.of[dimension];
    return gap == dimension ||
           (gap != DIMENSIONS && never_varied && planned != trend->most.of[dimension]);
}
