#include "watch/outputs.h"

#include "base/files.h"
#include "base/text.h"
#include "base/units.h"
#include "needs/need.h"
#include "output/csv.h"

#include <stdio.h>

#define LINES_SHOWN 10
#define END_AT(ends, i) (&g_array_index(ends, RankEnd, i))

static gboolean write_calls(const WatchedJob *job, GError **error)
{
    g_autoptr(GString) csv = g_string_new(
        "call_site,call,quantity,peak,wrapped,grown,calls,function,called_from" CSV_LINE_END);
    for (guint i = 0; i < job->usages->len; i++) {
        const Usage *usage = USAGE_AT(job, i);
        if (!*usage->call)
            continue;
        csv_append_text(csv, usage->call_site);
        csv_text(csv, usage->call);
        csv_text(csv, usage->quantity);
        csv_count(csv, usage->peak);
        csv_flag(csv, usage->wrapped);
        csv_count(csv, usage->grown);
        csv_count(csv, usage->calls);
        csv_text(csv, usage->function);
        csv_text(csv, usage->called_from);
        g_string_append(csv, CSV_LINE_END);
    }
    return write_file(job->folder, "calls.csv", csv->str, error);
}

static const char *state_word(const RankEnd *end)
{
    return end->state == RANK_FINALIZED ? "finished"
           : end->state == RANK_FOREIGN ? "unseen"
           : end->inside                ? "in"
                                        : "after";
}

static gboolean write_ranks(const WatchedJob *job, const GArray *ends, GError **error)
{
    g_autoptr(GString) csv =
        g_string_new("node,rank,state,call,call_site,called_from" CSV_LINE_END);
    for (guint i = 0; i < ends->len; i++) {
        const RankEnd *end = END_AT(ends, i);
        gboolean ranked = end->state != RANK_STARTING && end->state != RANK_FOREIGN;
        csv_append_text(csv, end->node);
        csv_text(csv, ranked ? intern_printf("%" G_GUINT64_FORMAT, end->rank) : "");
        csv_text(csv, state_word(end));
        csv_text(csv, end->last.call);
        csv_text(csv, end->last.call_site);
        csv_text(csv, end->last.called_from);
        g_string_append(csv, CSV_LINE_END);
    }
    return write_file(job->folder, "ranks.csv", csv->str, error);
}

static void say_blind_spots(const WatchedJob *job, const GArray *ends)
{
    guint foreign = 0;
    while (foreign < ends->len && END_AT(ends, foreign)->state != RANK_FOREIGN)
        foreign++;
    if (foreign < ends->len)
        fprintf(stderr,
                "mpilimits: the program ran unwatched, since it uses another MPI than the one that "
                "watch was built for: %s. Name that MPI with --mpi PREFIX, or its mpicc.\n",
                END_AT(ends, foreign)->library);
    else if (ends->len == 0)
        fprintf(stderr,
                "mpilimits: no rank was seen. The program must be linked dynamically and call "
                "MPI_Init; a static one cannot be watched. LD_PRELOAD must reach its ranks, and "
                "they must see %s.\n",
                job->folder);
    else if (ends->len < job->ranks)
        fprintf(stderr,
                "mpilimits: only %u of %s ranks were seen. All nodes must see %s, and get "
                "LD_PRELOAD (with Open MPI: mpiexec -x LD_PRELOAD).\n",
                ends->len, format_count(job->ranks).text, job->folder);
    else if (job->ranks && ends->len > job->ranks)
        fprintf(stderr, "mpilimits: the command ran several MPI jobs; their peaks are merged.\n");
    if (job->saturated)
        fprintf(stderr,
                "mpilimits: the job has more call sites, objects or peers than are kept, so "
                "some peaks are too low or have no place.\n");
}

static gboolean is_left_alike(const RankEnd *a, const RankEnd *b)
{
    return a->state == b->state && a->inside == b->inside && a->last.call == b->last.call &&
           a->last.call_site == b->last.call_site && a->last.called_from == b->last.called_from;
}

static void say_where_ranks_were(const GArray *ends)
{
    guint shown = 0;
    for (guint first = 0, next = 0; first < ends->len; first = next) {
        const RankEnd *end = END_AT(ends, first);
        while (next < ends->len && is_left_alike(end, END_AT(ends, next)))
            next++;
        if (end->state >= RANK_FINALIZED || shown++ >= LINES_SHOWN)
            continue;
        gboolean one = next - first == 1;
        const char *who = end->state == RANK_STARTING ? intern_printf("%u rank(s)", next - first)
                          : one ? intern_printf("rank %" G_GUINT64_FORMAT, end->rank)
                                : intern_printf("ranks %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT,
                                                end->rank, END_AT(ends, next - 1)->rank);
        fprintf(stderr, "  %s %s %s %s\n", who, one ? "was" : "were",
                end->inside ? "in" : "outside MPI, after", usage_place(&end->last));
    }
    if (shown > LINES_SHOWN)
        fprintf(stderr, "  ranks.csv has the others\n");
}

static void say_wrapped(const WatchedJob *job)
{
    for (guint i = 0; i < job->usages->len; i++) {
        const Usage *usage = USAGE_AT(job, i);
        if (usage->wrapped)
            fprintf(stderr,
                    "  %s: the %s has wrapped: it is negative, and stands for at least %s\n",
                    usage_place(usage), usage->quantity, format_count(usage->peak).text);
    }
}

static void say_highest(const WatchedJob *job)
{
    static const char *const shown[] = {"count",   "displacement", "bytes",
                                        "offset",  "tag",          "communicators",
                                        "windows", "regions",      "requests"};
    for (size_t q = 0; q < G_N_ELEMENTS(shown); q++) {
        const Usage *top = NULL;
        for (guint i = 0; i < job->usages->len; i++) {
            const Usage *usage = USAGE_AT(job, i);
            if (*usage->call && g_str_equal(usage->quantity, shown[q]) &&
                (!top || usage->peak > top->peak))
                top = usage;
        }
        if (top)
            fprintf(stderr, "  %-13s %13s  %s%s\n", shown[q],
                    format_amount((double)top->peak, quantity_unit(shown[q])).text,
                    usage_place(top), top->grown ? "; still growing" : "");
    }
}

gboolean watch_outputs_write(const WatchedJob *job, const GArray *ends, GError **error)
{
    say_blind_spots(job, ends);
    if (job->ranks) {
        fprintf(stderr, "mpilimits: the highest peaks of %s rank(s); all are in %s/calls.csv\n",
                format_count(job->ranks).text, job->folder);
        say_highest(job);
    }
    if (!job->complete && ends->len > 0 && END_AT(ends, 0)->state != RANK_FOREIGN)
        fprintf(stderr, "mpilimits: the job was not seen to finish, so its peaks may be too low\n");
    say_wrapped(job);
    say_where_ranks_were(ends);
    if (ends->len > 0 && !write_ranks(job, ends, error))
        return FALSE;
    if (job->ranks && !(write_calls(job, error) && watched_save(job, error)))
        return FALSE;
    gboolean finished = job->complete;
    for (guint i = 0; i < ends->len; i++)
        finished &= END_AT(ends, i)->state == RANK_FINALIZED;
    if (finished)
        remove_tree(intern_printf("%s/" RECORDS_FOLDER, job->folder));
    return TRUE;
}
