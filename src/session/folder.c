#include "session/folder.h"

#include "base/error.h"
#include "base/files.h"
#include "journal/reader.h"
#include "plan/ceiling.h"
#include "plan/expand.h"
#include "report/outputs.h"
#include "session/facts.h"

#include <glib/gstdio.h>
#include <string.h>

const char *folder_choose(const Request *request)
{
    if (request->out)
        return request->out;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "results/%Y%m%d-%H%M%S");
    const char *folder = g_intern_string(time);
    for (int serial = 2; g_file_test(folder, G_FILE_TEST_EXISTS); serial++)
        folder = intern_printf("%s-%d", time, serial);
    return folder;
}

static gboolean holds(const char *folder, const char *name, GFileTest test)
{
    return g_file_test(intern_printf("%s/%s", folder, name), test);
}

gboolean folder_check(const char *folder, GError **error)
{
    if (g_file_test(folder, G_FILE_TEST_EXISTS) && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return bad_input(error, "--out: %s is not a folder", folder);
    /* Only the start of a run makes the journal, and only after this check. */
    gboolean ours = holds(folder, JOURNAL_NAME, G_FILE_TEST_EXISTS);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const char *const *name = output_names; *name; name++)
        g_ptr_array_add(names, (gpointer)*name);
    g_ptr_array_add(names, LOG_FOLDER);
    g_ptr_array_add(names, WORK_FOLDER);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (holds(folder, name, G_FILE_TEST_IS_SYMLINK) ||
            (!ours && holds(folder, name, G_FILE_TEST_EXISTS)))
            return bad_input(error,
                             "--out: %s/%s is not from mpilimits, and a run would replace it",
                             folder, name);
    }
    return TRUE;
}

gboolean folder_open(Session *session, const char *folder, GError **error)
{
    session->made_folder = !g_file_test(folder, G_FILE_TEST_EXISTS);
    if (!folder_check(folder, error) || !make_folder(folder, error))
        return FALSE;
    session->journal = journal_open(folder, &session->run, error);
    if (!session->journal)
        return FALSE;
    session->last_launch = session->run->last_launch;
    return session_make_work_folder(session, folder, error);
}

void folder_abandon(Session *session)
{
    if (!session->work || session->run->header)
        return;
    remove_tree(session->work);
    g_unlink(intern_printf("%s/" JOURNAL_NAME, session->folder));
    if (session->made_folder)
        g_rmdir(session->folder);
}

static gboolean check_resumption(const Session *session, const char *plan, GError **error)
{
    const Run *run = session->run;
    for (guint i = 0; i < session->libraries->len; i++) {
        const Library *library = session->libraries->pdata[i];
        json_t *facts = json_object_get(run->mpis, library->name);
        const char *before = fact_text(facts, "fingerprint");
        if (!library->obstacle && *before && !g_str_equal(before, library->fingerprint))
            return bad_input(error,
                             "the MPI '%s' has been rebuilt or replaced since the run in %s began, "
                             "and its results must not be mixed: choose another --out",
                             library->name, session->folder);
    }
    if (run->header && !g_str_equal(run->plan, plan))
        return bad_input(error,
                         "%s holds a run with another plan, MPI or number of nodes: choose another "
                         "--out, or resume it with: %s",
                         session->folder, fact_text(run->header, "command"));
    return TRUE;
}

/* Limits are this session's, but what a launch has shown stays. */
static void renew(Series *series, const Series *planned, const Library *library)
{
    series_describe_as(series, planned);
    series->space.cap = planned->space.top;
    series->space.wanted = round_up(planned->required, planned->space.step);
    for (guint i = 0; i < series->found.launches->len; i++) {
        const Launch *launch = &g_array_index(series->found.launches, Launch, i);
        if (launch->ending == ENDING_INCIDENT)
            series_lower_ceiling(series, launch->x, launch->message);
        if (launch->ending == ENDING_UNSUPPORTED) {
            series->reach.unsupported = TRUE;
            series->reach.obstacle = launch->message;
        }
    }
    if (library->obstacle && !*series->reach.obstacle)
        series->reach.obstacle = library->obstacle;
}

gboolean folder_adopt_plan(Session *session, const GPtrArray *planned, const Machine *machine,
                           GError **error)
{
    const Request *request = session->request;
    const char *plan = plan_digest(request, planned);
    if (!check_resumption(session, plan, error))
        return FALSE;
    Journal *journal = session->journal;
    Run *run = session->run;
    journal_begin(journal, plan, session_facts(session, machine));
    for (guint i = 0; i < session->libraries->len; i++) {
        const Library *library = session->libraries->pdata[i];
        journal_mpi(journal, library->name, library_facts(library));
    }
    for (guint i = 0; i < planned->len; i++) {
        const Series *model = planned->pdata[i];
        if (i == run->series->len)
            g_ptr_array_add(run->series, series_new());
        renew(run->series->pdata[i], model, session_library(session, model->mpi));
        journal_series(journal, run->series->pdata[i]);
        if (!json_object_get(run->settings, model->setting))
            journal_setting(
                journal, model->setting,
                setting_facts(
                    request->settings->pdata[index_by_name(request->settings, model->setting)]));
    }
    return journal_sync(journal, error) &&
           make_folder(intern_printf("%s/" LOG_FOLDER, session->folder), error);
}

void folder_link(const Request *request, const char *folder)
{
    const char *link = request->link ? request->link : request->out ? NULL : "results/latest";
    if (!link)
        return;
    g_autofree char *absolute = g_canonicalize_filename(link, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    g_autofree char *target = g_canonicalize_filename(folder, NULL);
    g_autofree char *target_parent = g_path_get_dirname(target);
    /* --out may be the link itself, to resume the latest run. */
    if (g_str_equal(target, absolute))
        return;
    if (g_file_test(link, G_FILE_TEST_IS_SYMLINK))
        g_unlink(link);
    gboolean beside = g_str_equal(parent, target_parent);
    if (!make_folder(parent, NULL) ||
        symlink(beside ? strrchr(target, '/') + 1 : target, link) != 0)
        fprintf(stderr, "mpilimits: %s is left as it is: %s\n", link, g_strerror(errno));
}
