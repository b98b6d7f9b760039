#include "launch/command_line.h"

#include "base/files.h"
#include "base/text.h"
#include "base/tool.h"
#include "plan/ceiling.h"
#include "site/environment.h"

#include <string.h>

/* From SIGTERM to SIGKILL. A launcher needs time to reach other nodes. */
#define LOCAL_GRACE_SECONDS 2
#define REMOTE_GRACE_SECONDS 10

#define add_printf(argv, ...) g_ptr_array_add(argv, g_strdup_printf(__VA_ARGS__))

static CommandLine begin_line(const Session *session, const Library *library, Placement placement,
                              const char *token, const char *mode)
{
    placement.hosts = session->site->hosts;
    placement.hostfile = intern_printf("%s/hosts", session->work);
    CommandLine line = {
        .token = token,
        .placement = placement,
        .library = library,
        .argv = g_ptr_array_new_with_free_func(g_free),
        .envp = launcher_environment(&library->launcher, g_strdupv(library->envp)),
    };
    if (placement.emulated)
        emulation_add_words(line.argv, placement.nodes);
    launcher_add_words(line.argv, &library->launcher, &placement, session->request->launcher_args,
                       library->envp);
    add_words(line.argv, (const char *[]){library->program, mode, NULL});
    add_printf(line.argv, "token=%s", token);
    return line;
}

static void add_prefixed(GPtrArray *argv, const char *prefix, const char *list)
{
    g_auto(GStrv) items = g_strsplit(list, " ", -1);
    for (char **item = items; *item; item++)
        add_printf(argv, "%s=%s", prefix, *item);
}

void add_series_words(GPtrArray *argv, const Series *series, guint64 x)
{
    add_printf(argv, "probe=%s", series->probe);
    add_printf(argv, "nodes=%" G_GUINT64_FORMAT, series_nodes_at(series, x));
    add_printf(argv, "ppn=%" G_GUINT64_FORMAT, series_ppn_at(series, x));
    add_prefixed(argv, "param", series->params);
    add_prefixed(argv, "rlimit", series->rlimits);
    if (series_oversubscribed_at(series, x))
        add_printf(argv, "crowded=1");
}

static void add_attempt_words(GPtrArray *argv, const Session *session, const Series *series,
                              const Attempt *attempt)
{
    GString *points = g_string_new("points=");
    for (guint i = 0; i < attempt->points->len; i++)
        g_string_append_printf(points, "%s%" G_GUINT64_FORMAT, i ? "," : "",
                               VALUE_AT(attempt->points, i));
    g_ptr_array_add(argv, g_string_free(points, FALSE));
    guint64 samples = session->request->samples;
    gboolean timed = attempt->role == ROLE_CLIMB || attempt->role == ROLE_TIMING ||
                     grows_layout(&series->space) || (samples && attempt->role == ROLE_NARROW);
    if (timed)
        add_printf(argv, "timed=1");
    if (timed && samples)
        add_printf(argv, "samples=%" G_GUINT64_FORMAT, samples);
    if (attempt->repeated)
        add_printf(argv, "repeated=%u", attempt->repeated);
    add_printf(argv, "pages=%s", session->request->pages);
}

static void add_setting(CommandLine *line, const char *const *words)
{
    add_words(line->argv, words);
    for (; line->library->launcher.row->reads_settings && *words; words++) {
        g_auto(GStrv) parts = g_strsplit(*words, "=", 3);
        line->envp = parts[2] ? g_environ_setenv(line->envp, parts[1], parts[2], TRUE)
                              : g_environ_unsetenv(line->envp, parts[1]);
    }
}

CommandLine command_line_for_points(Session *session, const Series *series, const Attempt *attempt,
                                    guint64 id)
{
    const Library *library = session_library(session, series->mpi);
    guint64 x = VALUE_AT(attempt->points, 0);
    Placement placement = {series_nodes_at(series, x), series_ppn_at(series, x),
                           .emulated = series->emulated,
                           .crowded = series_oversubscribed_at(series, x)};
    const char *token = intern_printf("%s-%" G_GUINT64_FORMAT "x", session->token, id);
    CommandLine line = begin_line(session, library, placement, token, "run");
    line.records = intern_printf("%s/records-%s", session->work, token);
    add_printf(line.argv, "records=%s", line.records);
    if (!site_is_lone(session->site))
        add_printf(line.argv, "remote=1");
    if (session->site->has_rdma && grows_layout(&series->space))
        add_printf(line.argv, "rdma=1");
    if (series_demand(series, x).disk) {
        line.scratch = intern_printf("%s/mpilimits-%s", session_scratch(session), token);
        add_printf(line.argv, "scratch=%s", line.scratch);
    }
    add_series_words(line.argv, series, x);
    add_attempt_words(line.argv, session, series, attempt);
    add_setting(&line, session_rank_words(session, library, series->setting, NULL));
    return line;
}

CommandLine command_line_for_survey(Session *session, const Library *library, guint64 nodes)
{
    CommandLine line =
        begin_line(session, library, (Placement){nodes, .ppn = 1}, session->token, "survey");
    add_printf(line.argv, "scratch=%s", session_scratch(session));
    return line;
}

void command_line_clear(CommandLine *line)
{
    g_ptr_array_unref(line->argv);
    g_strfreev(line->envp);
}

const char *command_line_text(const CommandLine *line)
{
    g_autofree const char **words = g_new0(const char *, line->argv->len + 1);
    for (guint i = 0; i < line->argv->len; i++) {
        const char *word = line->argv->pdata[i];
        words[i] = g_str_has_prefix(word, "set=")
                       ? intern_printf("set=%s", recordable_assignment(word + strlen("set=")))
                       : recordable_assignment(word);
        if (g_str_has_prefix(word, "token="))
            words[i] = word;
    }
    g_autofree char *text = shell_join(words);
    return g_intern_string(text);
}

gboolean command_line_start(const CommandLine *line, const Session *session, Child *child,
                            GError **error)
{
    g_autofree char *hosts = launcher_hostfile(&line->library->launcher, &line->placement);
    double grace = site_is_lone(session->site) ? LOCAL_GRACE_SECONDS : REMOTE_GRACE_SECONDS;
    return write_in_place(line->placement.hostfile, hosts, error) &&
           child_start(child, line->token, line->scratch, grace, line->argv, line->envp, error);
}

double start_up_seconds(const Session *session, const Placement *placement)
{
    double ranks = (double)(placement->nodes * placement->ppn);
    double fixed = site_is_lone(session->site) ? 5 : 30;
    return session->request->timeout + fixed + ranks * (placement->crowded ? 1 : 0.02);
}
