#include "schedule/schedule.h"

#include "schedule/attempt.h"
#include "schedule/progress.h"

/* Launches in a row that move nothing, before a series is given up. */
#define FRUITLESS_LAUNCHES_MAX 2

typedef struct {
    Session *session;
    Progress progress;
    GHashTable *fruitless;   /* a series to its count */
    GHashTable *bad_layouts; /* a layout that cannot start, to why */
    GHashTable *reported;
    guint troubled;
} Schedule;

static const char *layout_key(const Series *series, guint64 x)
{
    return intern_printf("%s\n%s\n%s\n%" G_GUINT64_FORMAT "x%" G_GUINT64_FORMAT, series->mpi,
                         series->setting, series->rlimits, series_nodes_at(series, x),
                         series_ppn_at(series, x));
}

static void give_up(Schedule *schedule, Series *series, const char *reason)
{
    series->reach.obstacle = reason;
    journal_series(schedule->session->journal, series);
    schedule->troubled++;
}

static void account_for(Schedule *schedule, Series *series, guint trials_before)
{
    const Launch *launch = last_launch(series);
    gboolean fruitless = launch->ending == ENDING_SETUP || launch->ending == ENDING_STRAY;
    guint count = fruitless && series->found.trials->len == trials_before
                      ? GPOINTER_TO_UINT(g_hash_table_lookup(schedule->fruitless, series)) + 1
                      : 0;
    g_hash_table_insert(schedule->fruitless, series, GUINT_TO_POINTER(count));
    schedule->troubled += launch->ending == ENDING_INCIDENT;
    if (count < FRUITLESS_LAUNCHES_MAX)
        return;
    give_up(schedule, series, launch->message);
    /* If no rank gets as far as MPI_Init, the probe is not the reason. */
    if (launch->ending == ENDING_SETUP && launch->overhead_seconds == 0 &&
        !g_str_has_prefix(launch->message, "MPI_Init"))
        g_hash_table_insert(schedule->bad_layouts, (gpointer)layout_key(series, launch->x),
                            (gpointer)launch->message);
}

/* One launch, if the series has one left; with `coarse`, only one that climbs. */
static gboolean advance(Schedule *schedule, Series *series, gboolean coarse, gboolean *launched,
                        GError **error)
{
    g_auto(Decision) decision =
        search_decide(&series->space, series->found.trials, series_launch_seconds(series));
    const Attempt *next = &decision.next;
    const char *known_problem =
        next->points ? g_hash_table_lookup(schedule->bad_layouts,
                                           layout_key(series, VALUE_AT(next->points, 0)))
                     : NULL;
    if (known_problem && !*series->reach.obstacle)
        give_up(schedule, series, known_problem);
    if (!next->points || *series->reach.obstacle) {
        if (g_hash_table_add(schedule->reported, series))
            progress_report(&schedule->progress, series);
        return TRUE;
    }
    if (coarse && next->role != ROLE_CLIMB)
        return TRUE;
    *launched = TRUE;
    guint trials_before = series->found.trials->len;
    if (!attempt_run(schedule->session, series, next, TRUE, error))
        return FALSE;
    account_for(schedule, series, trials_before);
    return TRUE;
}

/* The MPIs and settings of one series take turns, and each turn starts with another of them, so
 * that drift on the machine favours none. */
static gboolean run_group(Schedule *schedule, Series **group, guint count, gboolean coarse,
                          GError **error)
{
    gboolean launched = TRUE;
    for (guint turn = 0; launched; turn++) {
        launched = FALSE;
        for (guint i = 0; i < count && !session_must_stop(schedule->session); i++)
            if (!advance(schedule, group[(i + turn) % count], coarse, &launched, error))
                return FALSE;
    }
    return TRUE;
}

static gboolean run_pass(Schedule *schedule, gboolean coarse, GError **error)
{
    const GPtrArray *all = schedule->session->run->series;
    Series **series = (Series **)all->pdata;
    for (guint first = 0, end = 0; first < all->len; first = end) {
        while (end < all->len && series[end]->id == series[first]->id)
            end++;
        if (!run_group(schedule, series + first, end - first, coarse, error))
            return FALSE;
    }
    return TRUE;
}

gboolean schedule_run(Session *session, guint *troubled, GError **error)
{
    g_autoptr(GHashTable) fruitless = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) bad_layouts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    Schedule schedule = {
        session,   progress_start(session->run, session->run->series->len, session->deadline),
        fruitless, bad_layouts,
        reported,  0};
    session->on_progress = progress_show;
    session->progress_context = &schedule.progress;
    /* Against a deadline, every series is covered coarsely before any is refined. */
    gboolean good = (!session->deadline || run_pass(&schedule, TRUE, error)) &&
                    run_pass(&schedule, FALSE, error);
    session->on_progress = NULL;
    progress_clear(&schedule.progress);
    *troubled = schedule.troubled;
    return good;
}
