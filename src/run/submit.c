#include "run/submit.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "base/tool.h"
#include "base/units.h"
#include "run/estimate.h"
#include "session/folder.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SCRIPT_HEADER "#!/bin/bash\n"
#define SCRIPT_MARK "# Written by mpilimits. Submitting it again resumes the run.\n"
#define USUAL_NODES 2
#define ESTIMATE_MARGIN 3
#define LEAST_MINUTES 10
#define WIND_DOWN_MINUTES 3

static const Scheduler *find_scheduler(const Request *request)
{
    const Scheduler *scheduler = scheduler_of_allocation();
    if (!scheduler)
        scheduler = scheduler_answering();
    /* To show a script, the commands need no cluster behind them. */
    return scheduler || !request->dry_run ? scheduler : scheduler_installed();
}

/* The count that --submit-arg gives to the scheduler, or 0. */
static guint64 nodes_in_arguments(const Request *request, const Scheduler *scheduler)
{
    if (request->submit_args->len == 0)
        return 0;
    g_autoptr(GPtrArray) question = g_ptr_array_new();
    g_ptr_array_add(question, "nodes-in");
    g_ptr_array_extend(question, request->submit_args, NULL, NULL);
    g_ptr_array_add(question, NULL);
    g_autofree char *count = scheduler_ask(scheduler, (const char *const *)question->pdata, NULL);
    return count ? MIN(g_ascii_strtoull(count, NULL, 10), NODES_MAX) : 0;
}

/* 0 where the plan wants the whole allocation, and nothing says how large that is. */
static guint64 nodes_in_request(const Request *request)
{
    guint64 typed = 0, planned = USUAL_NODES;
    gboolean wants_all = FALSE;
    for (guint s = 0; s < request->sweeps->len; s++) {
        const Entry *nodes = &((Sweep *)request->sweeps->pdata[s])->nodes;
        guint64 *most = g_strcmp0(nodes->where, "--nodes") == 0 ? &typed : &planned;
        g_auto(GStrv) items = split_list(nodes->value ? nodes->value : "");
        guint64 count;
        for (char **item = items; *item; item++) {
            wants_all |= g_ascii_isalpha(**item);
            if (parse_quantity(*item, &count, NULL))
                *most = MAX(*most, MIN(count, NODES_MAX));
        }
    }
    if (typed)
        return typed;
    return wants_all && planned == USUAL_NODES ? 0 : planned;
}

gboolean submit_imagine_allocation(Site *site, const Request *request, GError **error)
{
    const Scheduler *scheduler = site->scheduler = find_scheduler(request);
    if (!scheduler)
        return unable(error, "--submit: no Slurm, PBS, LSF or Flux answers here");
    guint64 nodes = nodes_in_arguments(request, scheduler);
    if (!nodes)
        nodes = nodes_in_request(request);
    if (!nodes)
        return bad_input(
            error,
            "--submit: some series take all nodes of the allocation, so say how many to ask for: "
            "%s. (--nodes does too, but replaces the node counts of every series.)",
            scheduler->nodes_option
                ? intern_printf("--submit-arg=%sN", scheduler->nodes_option)
                : intern_printf("give %s the job's size with --submit-arg", scheduler->name));
    g_ptr_array_set_size(site->hosts, 0);
    for (guint64 i = 1; i <= nodes; i++)
        g_ptr_array_add(site->hosts, (gpointer)intern_printf("node%" G_GUINT64_FORMAT, i));
    return TRUE;
}

static char *job_command(const Request *request, const char *folder)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    add_words(words, (const char *[]){program_path(), "run", NULL});
    for (char **word = request->command; *word; word++) {
        if (g_str_equal(*word, "--submit-arg") && word[1])
            word++;
        else if (!g_str_has_prefix(*word, "--submit") && !g_str_equal(*word, "--dry-run"))
            g_ptr_array_add(words, g_strdup(*word));
    }
    if (!request->out)
        add_words(words, (const char *[]){"--out", folder, NULL});
    g_ptr_array_add(words, NULL);
    return shell_join((const char *const *)words->pdata);
}

static char *batch_script(const Session *session, int minutes, const char *folder, GError **error)
{
    const char *question[] = {"directives", intern_printf("%u", session->site->hosts->len),
                              intern_printf("%d", minutes), NULL};
    g_autofree char *directives = scheduler_ask(session->site->scheduler, question, error);
    if (!directives)
        return NULL;
    g_autofree char *here = g_get_current_dir(), *quoted = g_shell_quote(here);
    g_autofree char *command = job_command(session->request, folder);
    return g_strdup_printf(SCRIPT_HEADER "%s" SCRIPT_MARK "cd %s || exit\nexec %s\n", directives,
                           quoted, command);
}

static char *submit_line(const Session *session, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_extend(words, session->request->submit_args, NULL, NULL);
    g_ptr_array_add(words, NULL);
    g_autofree char *arguments = shell_join((const char *const *)words->pdata);
    char *line =
        scheduler_ask(session->site->scheduler,
                      (const char *[]){"submit-line", BATCH_SCRIPT, arguments, NULL}, error);
    return line ? g_strchomp(line) : NULL;
}

static gboolean write_script(const char *folder, const char *script, GError **error)
{
    g_autofree char *old = NULL;
    const char *path = intern_printf("%s/" BATCH_SCRIPT, folder);
    if (g_file_get_contents(path, &old, NULL, NULL) && !strstr(old, SCRIPT_MARK))
        return bad_input(error, "--out: %s is not from mpilimits, and --submit would replace it",
                         path);
    return write_file(folder, BATCH_SCRIPT, script, error);
}

gboolean submit_job(const Session *session, const GPtrArray *planned, const char *folder,
                    GError **error)
{
    const Request *request = session->request;
    const char *scheduler = session->site->scheduler->name;
    double seconds =
        request->budget ? request->budget + 60 * WIND_DOWN_MINUTES
                        : MAX(60 * LEAST_MINUTES,
                              ESTIMATE_MARGIN *
                                  estimate_plan(planned, session->site, request->parallel).seconds);
    int minutes = (int)ceil(seconds / 60);
    g_autofree char *script = batch_script(session, minutes, folder, error);
    g_autofree char *line = script ? submit_line(session, error) : NULL;
    if (!line) {
        g_prefix_error(error, "cannot write a job for %s: ", scheduler);
        return FALSE;
    }
    if (request->dry_run) {
        printf("\nIn %s, '%s' would submit:\n\n%s", folder, line, script);
        return TRUE;
    }
    if (!write_script(folder, script, error))
        return FALSE;
    /* From inside the folder, so that the job's log lands there whatever its path holds. */
    const char *argv[] = {"sh", "-c", intern_printf("cd \"$0\" && %s", line), folder, NULL};
    g_autofree char *answer = tool_output(argv, NULL, error);
    if (!answer) {
        g_prefix_error(error, "%s refuses the job: ", scheduler);
        return FALSE;
    }
    folder_link(request, folder);
    printf("%sThe job asks for %u node(s). Results and its log will be in %s\n", answer,
           session->site->hosts->len, folder);
    return TRUE;
}
