#include "needs/watched_need.h"

#include "needs/gauge.h"

#include <math.h>

#define SMALL_OBJECT_BYTES (64 * KIB)
#define JOB_AT(jobs, i) ((const WatchedJob *)(jobs)->pdata[i])

Scale job_scale(const WatchedJob *job)
{
    return (Scale){{(double)job->ranks, (double)MAX(job->size, 1), (double)MAX(job->steps, 1)}};
}

gboolean quantity_is_stock(const char *quantity)
{
    static const char *const stocks[] = {"communicators", "windows",  "datatypes",
                                         "regions",       "requests", NULL};
    return g_strv_contains(stocks, quantity);
}

/* A value that has wrapped past 2^32 is small again. It shows beside a smaller run: the proportion
 * is gone, or holds only modulo 2^32. */
static gboolean has_wrapped_fully(const Usage *small, Scale from, const Usage *large, Scale to)
{
    double expected = (double)small->peak * to.of[BY_SIZE] / from.of[BY_SIZE];
    return from.of[BY_RANKS] == to.of[BY_RANKS] && to.of[BY_SIZE] > from.of[BY_SIZE] &&
           (g_str_equal(small->quantity, "count") ||
            g_str_equal(small->quantity, "displacement")) &&
           !strstr(small->form, "addressing=large") && !large->wrapped && expected >= 0x1p32 &&
           large->peak != small->peak &&
           (large->peak < small->peak / 2 ||
            fabs(fmod(expected, 0x1p32) - (double)large->peak) <= 1e-3 * (double)large->peak);
}

/* Drops the runs whose peaks say too little: a wrapped one is only a lower bound, as is any of a
 * run that has died. `usages` has one for each job, with no peak where the job lacks it. */
static void choose_runs(const GPtrArray *jobs, Usage *usages, WatchedNeed *need)
{
    guint count = jobs->len, sound = 0;
    for (guint i = count; i-- > 0;) {
        Scale scale = job_scale(JOB_AT(jobs, i));
        for (guint other = 0; usages[i].peak && other < i; other++)
            if (usages[other].peak &&
                has_wrapped_fully(&usages[other], job_scale(JOB_AT(jobs, other)), &usages[i],
                                  scale))
                usages[i].wrapped = TRUE;
        need->wrapped |= usages[i].wrapped;
        need->wrapped_at = usages[i].wrapped ? scale : need->wrapped_at;
        sound += usages[i].peak && !usages[i].wrapped && JOB_AT(jobs, i)->complete;
    }
    for (guint i = 0; sound && i < count; i++)
        if (usages[i].wrapped || !JOB_AT(jobs, i)->complete)
            usages[i].peak = 0;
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

WatchedNeed watched_need_of(const GPtrArray *jobs, Usage *usages)
{
    WatchedNeed need = {.usage = {.call = "", .quantity = ""},
                        .sightings = g_array_new(FALSE, FALSE, sizeof(Sighting))};
    choose_runs(jobs, usages, &need);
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
                  peak > 0 ? range_exactly(peak) : trend_at(&watched->trend, scale),
                  usage->call_site};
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
