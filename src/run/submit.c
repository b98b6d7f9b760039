#include "run/submit.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "base/tool.h"
#include "base/units.h"
#include "run/dry_run.h"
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

guint64 submit_nodes(const Request *request)
{
    guint64 typed = 0, planned = USUAL_NODES;
    for (guint s = 0; s < request->sweeps->len; s++) {
        const Entry *nodes = &((Sweep *)request->sweeps->pdata[s])->nodes;
        guint64 *most = g_strcmp0(nodes->where, "--nodes") == 0 ? &typed : &planned;
        g_auto(GStrv) items = split_list(nodes->value ? nodes->value : "");
        guint64 count;
        for (char **item = items; *item; item++)
            if (parse_quantity(*item, &count, NULL))
                *most = MAX(*most, MIN(count, NODES_MAX));
    }
    return typed ? typed : planned;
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

static char *batch_script(const Request *request, const Scheduler *scheduler,
                          const GPtrArray *planned, const char *folder)
{
    double seconds =
        request->budget ? request->budget + 60 * WIND_DOWN_MINUTES
                        : MAX(60 * LEAST_MINUTES, ESTIMATE_MARGIN * estimate_plan(planned).seconds);
    int minutes = (int)ceil(seconds / 60);
    GString *script = g_string_new(SCRIPT_HEADER);
    g_string_append(script, scheduler->directives);
    g_string_replace(script, "{nodes}", intern_printf("%" G_GUINT64_FORMAT, submit_nodes(request)),
                     0);
    g_string_replace(script, "{minutes}", intern_printf("%d", minutes), 0);
    g_string_replace(script, "{clock}", intern_printf("%02d:%02d:00", minutes / 60, minutes % 60),
                     0);
    g_autofree char *here = g_get_current_dir(), *quoted = g_shell_quote(here);
    g_autofree char *command = job_command(request, folder);
    g_string_append_printf(script, SCRIPT_MARK "cd %s || exit\nexec %s\n", quoted, command);
    return g_string_free(script, FALSE);
}

static const Scheduler *find_scheduler(const Session *session, GError **error)
{
    const Scheduler *scheduler = session->site->scheduler;
    if (!scheduler)
        scheduler = scheduler_answering();
    /* To show a script, the commands need no cluster behind them. */
    for (const Scheduler *installed = schedulers;
         !scheduler && session->request->dry_run && installed->name; installed++)
        if (find_program(installed->client, NULL))
            scheduler = installed;
    if (!scheduler)
        unable(error, "--submit: no Slurm, PBS, LSF or Flux answers here");
    return scheduler;
}

static gboolean write_script(const char *folder, const char *script, GError **error)
{
    g_autofree char *old = NULL;
    const char *path = intern_printf("%s/" BATCH_SCRIPT, folder);
    if (g_file_get_contents(path, &old, NULL, NULL) && !strstr(old, SCRIPT_MARK))
        return bad_input(error, "--out: %s is not from mpilimits, and --submit would replace it",
                         path);
    return folder_check(folder, error) && make_folder(folder, error) &&
           write_file(folder, BATCH_SCRIPT, script, error);
}

gboolean submit_job(const Session *session, const GPtrArray *planned, const char *folder,
                    GError **error)
{
    const Request *request = session->request;
    const Scheduler *scheduler = find_scheduler(session, error);
    if (!scheduler)
        return FALSE;
    g_autofree char *script = batch_script(request, scheduler, planned, folder);
    /* From inside the folder, so that the job's log lands there whatever its path holds. */
    const char *submit =
        intern_printf("cd \"$0\" && script=" BATCH_SCRIPT " && %s", scheduler->submit);
    g_autoptr(GPtrArray) argv = g_ptr_array_new_with_free_func(g_free);
    add_words(argv, (const char *[]){"sh", "-c", submit, folder, NULL});
    for (guint i = 0; i < request->submit_args->len; i++)
        g_ptr_array_add(argv, g_strdup(request->submit_args->pdata[i]));
    g_ptr_array_add(argv, NULL);
    if (request->dry_run) {
        g_autoptr(GString) shown = g_string_new(scheduler->submit);
        g_autofree char *arguments = shell_join((const char *const *)argv->pdata + 4);
        g_string_replace(shown, "\"$script\"", BATCH_SCRIPT, 0);
        g_string_replace(shown, *arguments ? "\"$@\"" : " \"$@\"", arguments, 1);
        printf("\nIn %s, '%s' would submit:\n\n%s", folder, shown->str, script);
        return TRUE;
    }
    if (!write_script(folder, script, error))
        return FALSE;
    g_autofree char *answer = tool_output((const char *const *)argv->pdata, NULL, error);
    if (!answer) {
        g_prefix_error(error, "%s refuses the job: ", scheduler->name);
        return FALSE;
    }
    folder_link(request, folder);
    printf("%sResults and the job's log will be in %s\n", answer, folder);
    return TRUE;
}
