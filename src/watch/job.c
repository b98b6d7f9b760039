#include "watch/job.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "base/tool.h"
#include "needs/records.h"
#include "plan/options.h"
#include "site/build.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>

#define PRELOAD_NAME "mpilimits-watch.so"

/* mpiexec.openmpi goes with mpicc.openmpi. NULL for another command. */
static const char *compiler_beside(const char *launcher)
{
    const char *slash = strrchr(launcher, '/'), *name = slash ? slash + 1 : launcher;
    if (!g_str_has_prefix(name, "mpiexec") && !g_str_has_prefix(name, "mpirun"))
        return NULL;
    const char *compiler =
        intern_printf("%.*smpicc%s", (int)(name - launcher), launcher, name + strcspn(name, "."));
    const char *found = find_program(compiler, NULL);
    return found && !slash ? compiler : found;
}

static gboolean build_preload(const WatchedJob *job, const char *folder, GError **error)
{
    g_autoptr(Request) request = request_new((char *[]){NULL});
    if (!*job->mpi_option)
        request_mpi(request, "");
    else if (!option_apply(request, request->sweeps, &(Entry){"mpi", job->mpi_option, "--mpi"},
                           error))
        return FALSE;
    Library *library = library_find(request->mpis->pdata[0]);
    gboolean built = library->obstacle ? unable(error, "%s", library->obstacle)
                                       : make_folder(folder, error) &&
                                             preload_build(library, folder, PRELOAD_NAME, error);
    library_free(library);
    return built;
}

/* The ranks write beside the library, so LD_PRELOAD is all that has to reach them. It cannot hold a
 * space or a colon; for such a folder it gets a link. */
static const char *loadable_folder(const char *folder, GError **error)
{
    if (!strpbrk(folder, " :"))
        return folder;
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, folder, -1);
    const char *link = intern_printf("%s/watched-%s", cache_folder(), digest);
    if (!strpbrk(link, " :") && (symlink(folder, link) == 0 || errno == EEXIST))
        return link;
    bad_input(error, "LD_PRELOAD cannot name %s; choose a folder without spaces and colons",
              folder);
    return NULL;
}

static GStrv with_first(GStrv envp, const char *variable, const char *first)
{
    const char *rest = g_environ_getenv(envp, variable);
    return g_environ_setenv(envp, variable,
                            rest && *rest ? intern_printf("%s:%s", first, rest) : first, TRUE);
}

/* Open MPI's launcher passes no variable over ssh unless told to. It refuses -x beside a list. */
static GPtrArray *command_words(char **command)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, g_strdup(command[0]));
    gboolean listed = g_getenv("OMPI_MCA_mca_base_env_list") ||
                      g_strv_contains((const char *const *)command, "mca_base_env_list");
    g_autofree char *version =
        compiler_beside(command[0]) && !listed
            ? tool_output((const char *[]){command[0], "--version", NULL}, NULL, NULL)
            : NULL;
    if (version && (strstr(version, "Open MPI") || strstr(version, "OpenRTE")))
        add_words(words, (const char *[]){"-x", "LD_PRELOAD", NULL});
    add_words(words, (const char *const *)command + 1);
    g_ptr_array_add(words, NULL);
    return words;
}

static volatile sig_atomic_t child;

/* What comes from the terminal has reached the job as well. */
static void pass_on(int number, siginfo_t *info, void *context G_GNUC_UNUSED)
{
    if (child && info->si_code != SI_KERNEL)
        kill(child, number);
}

static void pass_on_signals(void)
{
    static const int numbers[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sigaction(numbers[i],
                  &(struct sigaction){.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART},
                  NULL);
}

static gboolean spawn_and_wait(char **command, const char *preload, int *status, GError **error)
{
    g_auto(GStrv) envp = with_first(g_get_environ(), "LD_PRELOAD", preload);
    /* A program that is built with ASan would refuse to start behind another library. */
    envp = with_first(envp, "ASAN_OPTIONS", "verify_asan_link_order=0");
    g_autoptr(GPtrArray) words = command_words(command);
    /* GLib's spawning would reset the signals that nohup has had ignored. */
    pid_t pid;
    int failure = posix_spawnp(&pid, command[0], NULL, NULL, (char **)words->pdata, envp);
    if (failure)
        return unable(error, "cannot start %s: %s", command[0], g_strerror(failure));
    child = pid;
    pass_on_signals();
    int ending = 0;
    waitpid(pid, &ending, 0);
    child = 0;
    *status = WIFSIGNALED(ending) ? 128 + WTERMSIG(ending) : WEXITSTATUS(ending);
    return TRUE;
}

gboolean job_run(WatchedJob *job, char **command, int *status, GError **error)
{
    if (!find_program(command[0], NULL))
        return bad_input(error, "%s is not a program that can be run", command[0]);
    if (!*job->mpi_option && compiler_beside(command[0]))
        job->mpi_option = compiler_beside(command[0]);
    g_autofree char *absolute = g_canonicalize_filename(job->folder, NULL);
    const char *records = intern_printf("%s/" RECORDS_FOLDER, absolute);
    if (g_file_test(intern_printf("%s/" PRELOAD_NAME, records), G_FILE_TEST_EXISTS))
        remove_tree(records);
    if (g_file_test(records, G_FILE_TEST_EXISTS))
        return bad_input(error, "%s is in the way; name another folder", records);
    if (!build_preload(job, records, error) || !watched_save(job, error))
        return FALSE;
    const char *folder = loadable_folder(records, error);
    gboolean ran =
        folder && spawn_and_wait(command, intern_printf("%s/" PRELOAD_NAME, folder), status, error);
    if (folder && folder != records)
        unlink(folder);
    return ran;
}
