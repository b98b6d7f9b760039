#include "needs/outlook.h"

#include "base/error.h"
#include "needs/digest.h"

/* Live objects run out for a rank as a whole. They are put down to the site with the most, or to
 * one that keeps making more. */
static Usage with_main_maker(const WatchedJob *job, Usage whole)
{
    Usage maker = {0};
    guint64 grown = 0;
    for (guint i = 0; i < job->usages->len; i++) {
        const Usage *usage = USAGE_AT(job, i);
        if (!*usage->call || !g_str_equal(usage->quantity, whole.quantity))
            continue;
        grown += usage->grown;
        if (usage->grown > maker.grown || (usage->grown == maker.grown && usage->peak > maker.peak))
            maker = *usage;
    }
    if (!maker.call)
        return whole;
    maker.peak = whole.peak;
    maker.grown = MIN(grown, whole.peak);
    return maker;
}

static void gather_needs(Outlook *outlook)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) in_order = g_ptr_array_new_with_free_func(g_free);
    for (guint j = 0; j < outlook->jobs->len; j++) {
        const WatchedJob *job = JOB_AT(outlook->jobs, j);
        for (guint i = 0; i < job->usages->len; i++) {
            Usage usage = *USAGE_AT(job, i);
            if (*usage.call &&
                (quantity_is_stock(usage.quantity) || g_str_equal(usage.quantity, "peers")))
                continue;
            gpointer key = (gpointer)usage_key(&usage);
            if (!g_hash_table_contains(by_key, key)) {
                g_ptr_array_add(in_order, g_new0(Usage, outlook->jobs->len));
                g_hash_table_insert(by_key, key, in_order->pdata[in_order->len - 1]);
            }
            ((Usage *)g_hash_table_lookup(by_key, key))[j] =
                quantity_is_stock(usage.quantity) ? with_main_maker(job, usage) : usage;
        }
    }
    for (guint i = 0; i < in_order->len; i++) {
        WatchedNeed need = watched_need_of(outlook->jobs, in_order->pdata[i]);
        g_array_append_val(outlook->needs, need);
    }
}

static void link_object_sizes(const Outlook *outlook)
{
    for (guint i = 0; i < outlook->needs->len; i++) {
        WatchedNeed *need = OUTLOOK_NEED(outlook, i);
        if (!quantity_is_stock(need->usage.quantity) || !strstr(need->usage.form, "op=window"))
            continue;
        Usage bytes = need->usage;
        bytes.quantity = "bytes";
        for (guint j = 0; j < outlook->needs->len; j++)
            if (usage_key(&OUTLOOK_NEED(outlook, j)->usage) == usage_key(&bytes))
                need->each = OUTLOOK_NEED(outlook, j);
    }
}

static int compare_jobs(gconstpointer left, gconstpointer right)
{
    const WatchedJob *a = *(WatchedJob *const *)left, *b = *(WatchedJob *const *)right;
    return a->size != b->size     ? (a->size > b->size ? 1 : -1)
           : a->steps != b->steps ? (a->steps > b->steps ? 1 : -1)
                                  : (a->ranks > b->ranks) - (a->ranks < b->ranks);
}

Outlook *outlook_of(GPtrArray *jobs, GError **error)
{
    g_ptr_array_sort(jobs, compare_jobs);
    g_autoptr(Outlook) outlook = g_new(Outlook, 1);
    const WatchedJob *last = jobs->pdata[jobs->len - 1];
    *outlook = (Outlook){jobs, g_array_new(FALSE, FALSE, sizeof(WatchedNeed)), last->size > 0,
                         last->steps > 0};
    for (guint i = 0; i < jobs->len; i++) {
        const WatchedJob *job = jobs->pdata[i];
        if (!job->size != !last->size || !job->steps != !last->steps) {
            bad_input(error,
                      "of %s and %s only one was watched with %s; all runs need the same measures",
                      job->folder, last->folder, !job->size != !last->size ? "--size" : "--steps");
            return NULL;
        }
    }
    gather_needs(outlook);
    link_object_sizes(outlook);
    return g_steal_pointer(&outlook);
}

Outlook *outlook_load(const char *const *folders, guint count, GError **error)
{
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func(watched_free);
    for (guint i = 0; i < count; i++) {
        WatchedJob *job = digest_load(folders[i], error);
        if (!job)
            return NULL;
        g_ptr_array_add(jobs, job);
    }
    return outlook_of(g_steal_pointer(&jobs), error);
}

void outlook_free(Outlook *outlook)
{
    for (guint i = 0; i < outlook->needs->len; i++)
        g_array_unref(OUTLOOK_NEED(outlook, i)->sightings);
    g_array_unref(outlook->needs);
    g_ptr_array_unref(outlook->jobs);
    g_free(outlook);
}

gboolean outlook_scale(const Outlook *outlook, guint64 ranks, guint64 size, guint64 steps,
                       Scale *scale, GError **error)
{
    *scale = job_scale(JOB_AT(outlook->jobs, outlook->jobs->len - 1));
    const guint64 given[] = {ranks, size, steps};
    for (int d = 0; d < DIMENSIONS; d++)
        scale->of[d] = given[d] ? (double)given[d] : scale->of[d];
    const char *lacking = size && !outlook->sized         ? "--size"
                          : steps && !outlook->with_steps ? "--steps"
                                                          : NULL;
    return !lacking ||
           bad_input(error, "%s has nothing to go by: the runs were watched without it", lacking);
}

const WatchedNeed *outlook_whole_rank(const Outlook *outlook, const char *quantity)
{
    for (guint i = 0; outlook && i < outlook->needs->len; i++) {
        const WatchedNeed *need = OUTLOOK_NEED(outlook, i);
        if (!*need->usage.call && g_str_equal(need->usage.quantity, quantity))
            return need;
    }
    return NULL;
}
