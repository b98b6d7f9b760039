#include "run/dry_run.h"

#include "base/units.h"
#include "launch/command_line.h"
#include "output/words.h"
#include "plan/ceiling.h"

#include <math.h>
#include <stdio.h>

/* Round figures for a cluster; a run's own are in thresholds.csv. */
#define LAUNCH_SECONDS 1.0
#define LAUNCH_SECONDS_A_RANK 0.002
#define BYTES_A_SECOND 1e9
#define POINT_SECONDS 0.02
#define COUNT_SECONDS 2e-4
#define POINTS_A_NARROWING 16

static guint64 estimate_launches(const Space *space, guint rungs)
{
    double candidates = (double)space->top / 2 / (double)bracket_goal(space, space->top / 2);
    double halvings = ceil(log2(MAX(candidates, 1)));
    if (grows_layout(space))
        return rungs + (guint64)halvings + (space->racy ? 10 : 2);
    gboolean narrows = space->growth == GROWTH_SIZE && !space->edges[0];
    return 1 + space->rounds + (narrows ? (guint64)ceil(halvings / log2(POINTS_A_NARROWING)) : 0);
}

static Estimate estimate_series(const Series *series)
{
    g_autoptr(GArray) ladder = ladder_of(&series->space);
    if (*series->reach.obstacle || ladder->len == 0)
        return (Estimate){0};
    guint64 top = VALUE_AT(ladder, ladder->len - 1);
    Demand demand = series_demand(series, top);
    Estimate estimate = {estimate_launches(&series->space, ladder->len),
                         series_nodes_at(series, top), demand.memory, .disk = demand.disk};
    estimate.seconds =
        (double)estimate.launches *
        (LAUNCH_SECONDS + LAUNCH_SECONDS_A_RANK * (double)series_ranks_at(series, top));
    for (guint i = 0; i < ladder->len; i++)
        estimate.seconds +=
            POINT_SECONDS +
            (double)series_demand(series, VALUE_AT(ladder, i)).memory / BYTES_A_SECOND;
    if (series->space.growth == GROWTH_ACCUMULATE)
        estimate.seconds += 2 * COUNT_SECONDS * (double)top;
    estimate.node_seconds = estimate.seconds * (series->emulated ? 1 : (double)estimate.nodes);
    return estimate;
}

Estimate estimate_plan(const GPtrArray *planned)
{
    Estimate total = {0};
    for (guint i = 0; i < planned->len; i++) {
        Estimate one = estimate_series(planned->pdata[i]);
        total = (Estimate){total.launches + one.launches, MAX(total.nodes, one.nodes),
                           MAX(total.memory, one.memory), MAX(total.disk, one.disk),
                           total.seconds + one.seconds,   total.node_seconds + one.node_seconds};
    }
    return total;
}

static const char *obstacle_to(Session *session, const Series *series)
{
    return *series->reach.obstacle ? series->reach.obstacle
                                   : session_library(session, series->mpi)->obstacle;
}

static void print_series(Session *session, const Series *series)
{
    printf("%s%s%s\n    %s: ", series_words(series), session->libraries->len > 1 ? ", " : "",
           session->libraries->len > 1 ? series->mpi : "", series->id);
    if (obstacle_to(session, series))
        printf("not run: %s\n", obstacle_to(session, series));
    else
        printf("%s from %s to %s: %s\n", series->label, series_amount(series, series->space.from),
               series_amount(series, series->space.top), series->reach.top_reason);
}

static void print_launch_line(Session *session, const Series *series)
{
    if (obstacle_to(session, series))
        return;
    g_auto(Decision) decision = search_decide(&series->space, series->found.trials, LAUNCH_SECONDS);
    g_autoptr(GPtrArray) hosts = session_usable_hosts(session);
    Orders orders = session_orders(session, series, &decision.next, hosts);
    g_auto(CommandLine) line = command_line_for_points(&orders);
    printf("%s, %s, %s\n    %s\n", series->id, series->mpi, series->setting,
           command_line_text(&line));
}

void dry_run_print(Session *session, const GPtrArray *planned)
{
    for (guint i = 0; i < planned->len; i++)
        print_series(session, planned->pdata[i]);
    puts(session->request->launch_lines ? "\nThe first launch of each"
                                        : "\n--launch-lines shows the first launch of each.");
    for (guint i = 0; session->request->launch_lines && i < planned->len; i++)
        print_launch_line(session, planned->pdata[i]);
    Estimate total = estimate_plan(planned);
    guint hosts = session->site->hosts->len;
    printf("\n%u series. Estimated: %s launches, %s, %.2g node-hours", planned->len,
           format_count(total.launches).text, format_seconds(total.seconds).text,
           total.node_seconds / 3600);
    if (hosts > 1)
        printf(" (%.2g with all %u nodes held)", total.seconds * hosts / 3600, hosts);
    printf(", up to %s of memory a node and %s of disk.\nNothing was launched.\n",
           format_bytes(total.memory).text, format_bytes(total.disk).text);
}
