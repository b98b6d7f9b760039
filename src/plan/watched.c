#include "plan/watched.h"

#include "base/error.h"
#include "base/sizes.h"
#include "base/units.h"
#include "needs/gauge.h"
#include "needs/outlook.h"
#include "plan/options.h"

#include <math.h>

/* A sweep goes this far beyond the need, so that a limit just above it shows as well. */
#define MARGIN 2
#define LEAST_END 1024

typedef struct {
    Request *request;
    const WatchedJob *job; /* the largest */
    Scale scale;
    gboolean open[DIMENSIONS]; /* the user has not said how far the job will go in it */
    GHashTable *sweeps;        /* by probe and parameters */
} Planner;

/* An end of 0 is the probe's own, past every likely edge. */
static gboolean add_sweep(Planner *planner, const Need *need, double end, GError **error)
{
    const Spec *spec = need_probe(need);
    g_auto(GStrv) params = need_params(need);
    g_autofree char *joined = g_strjoinv(" ", params);
    gpointer key = (gpointer)intern_printf("%s %s", spec->name, joined);
    guint64 to = end > 0 ? (guint64)CLAMP(ceil(end), LEAST_END, (double)SPAN_MAX_BYTES) : 0;
    Sweep *sweep = g_hash_table_lookup(planner->sweeps, key);
    if (sweep) {
        sweep->to = sweep->to && to ? MAX(sweep->to, to) : 0;
        return TRUE;
    }
    sweep = request_add_sweep(planner->request, spec);
    sweep->to = to;
    sweep->ppn = (Entry){
        "ppn", intern_printf("%" G_GUINT64_FORMAT, MAX(planner->job->ppn, spec->least_ranks)),
        "--watched"};
    g_hash_table_insert(planner->sweeps, key, sweep);
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, sweep);
    for (char **param = params; *param; param++)
        if (!option_apply(planner->request, one, &(Entry){"set", *param, "--watched"}, error))
            return FALSE;
    return TRUE;
}

/* Whether it may be much larger in the real job than the runs tell. */
static gboolean is_unbounded(const Planner *planner, const WatchedNeed *watched)
{
    return (planner->open[BY_SIZE] && trend_depends_on(&watched->trend, BY_SIZE)) ||
           (planner->open[BY_STEPS] &&
            (trend_depends_on(&watched->trend, BY_STEPS) || watched->usage.grown));
}

/* Where the runs do not tell how it grows with size, it may do so in proportion. */
static Need need_of(const Planner *planner, const WatchedNeed *watched)
{
    Need need = watched_need_at(watched, planner->scale);
    if (watched_need_lacks(watched, planner->scale, BY_SIZE) &&
        g_str_equal(quantity_unit(need.quantity), "bytes"))
        need.amount =
            range_times(need.amount, planner->scale.of[BY_SIZE] / watched->trend.most.of[BY_SIZE]);
    return need;
}

static gboolean add_sweeps(Planner *planner, const Outlook *outlook, GError **error)
{
    double ranks = planner->scale.of[BY_RANKS], nearest = 0;
    Need fallback = ranks_need;
    for (guint i = 0; i < outlook->needs->len; i++) {
        const WatchedNeed *watched = OUTLOOK_NEED(outlook, i);
        Need need = need_of(planner, watched);
        double nearness = watched_need_is_probed(&need) ? need_nearness(&need, ranks) : 0;
        double end = MARGIN * need.amount.high *
                     (need_adds_up(&need) ? ranks / (double)planner->job->ppn : 1);
        gboolean unbounded = is_unbounded(planner, watched);
        if (nearness > 0 && (nearness >= 1 || unbounded) &&
            !add_sweep(planner, &need, unbounded ? 0 : end, error))
            return FALSE;
        fallback = nearness > nearest ? need : fallback;
        nearest = MAX(nearest, nearness);
    }
    /* A job that is near no limit has the nearest one measured. */
    if (g_hash_table_size(planner->sweeps) == 0 && !add_sweep(planner, &fallback, 0, error))
        return FALSE;
    const WatchedNeed *peers = outlook_whole_rank(outlook, "peers");
    return !peers || !trend_depends_on(&peers->trend, BY_RANKS) ||
           add_sweep(planner, &ranks_need, 0, error);
}

gboolean plan_watched(Request *request, const GArray *entries, GError **error)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    guint64 size = 0, steps = 0;
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (g_str_equal(entry->key, "watched"))
            g_ptr_array_add(folders, (gpointer)entry->value);
        if ((g_str_equal(entry->key, "size") && !parse_size(entry->value, &size, NULL, error)) ||
            (g_str_equal(entry->key, "steps") &&
             !parse_positive(entry->value, QUANTITY_MAX, &steps, error))) {
            g_prefix_error(error, "%s: ", entry->where);
            return FALSE;
        }
    }
    if (folders->len == 0)
        return (!size && !steps) ||
               bad_input(
                   error,
                   "--size and --steps describe a --watched job; a probe's size is --set size=N");
    g_autoptr(Outlook) outlook =
        outlook_load((const char *const *)folders->pdata, folders->len, error);
    g_autoptr(GHashTable) sweeps = g_hash_table_new(NULL, NULL);
    Planner planner = {request, .open = {FALSE, !size, !steps}, .sweeps = sweeps};
    if (!outlook || !outlook_scale(outlook, 0, size, steps, &planner.scale, error))
        return FALSE;
    planner.job = outlook->jobs->pdata[outlook->jobs->len - 1];
    return add_sweeps(&planner, outlook, error) &&
           (request->mpis->len > 0 || !*planner.job->mpi_option ||
            option_apply(request, request->sweeps,
                         &(Entry){"mpi", planner.job->mpi_option, "--watched"}, error));
}
