/* `mpilimits doctor`: can this machine run it, and if not, why. */
#include "base/files.h"
#include "base/tool.h"
#include "base/units.h"
#include "commands.h"
#include "session/pmi.h"
#include "session/survey.h"

#include <errno.h>
#include <stdio.h>

/* Fabrics answer in 1 to 3 microseconds, and TCP in 15 or more. */
#define FABRIC_LATENCY_SECONDS 10e-6
#define ENOUGH_DESCRIPTORS 4096
#define ENOUGH_LOCKED_BYTES GIB

typedef enum { GOOD, WARNING, FAILED } Grade;

typedef struct {
    Session *session;
    guint failures;
    Evidence evidence;
    gboolean srun_has_failed;
    guint nodes; /* 2 where there are or can be two */
} Exam;

static gboolean grade(Exam *exam, Grade result, const char *check, const char *finding,
                      const char *fix)
{
    printf("%-5s %-11s %s\n",
           result == GOOD      ? "ok"
           : result == WARNING ? "note"
                               : "FAIL",
           check, finding);
    if (result != GOOD)
        printf("%-17s fix: %s\n", "", fix);
    fflush(stdout);
    exam->failures += result == FAILED;
    return result != FAILED;
}

static gboolean check(Exam *exam, const char *name, const char *problem, const char *success,
                      const char *fix)
{
    return grade(exam, problem ? FAILED : GOOD, name, problem ? problem : success, fix);
}

static void examine_site(Exam *exam)
{
    const Site *site = exam->session->site;
    const char *obstacle = site_is_lone(site) ? emulation_obstacle() : NULL;
    exam->nodes = site_is_lone(site) ? (obstacle ? 1 : 2) : MIN(site->hosts->len, 2);
    if (site_is_lone(site))
        grade(exam, obstacle ? WARNING : GOOD, "nodes",
              obstacle ? obstacle : "this machine alone; more nodes are emulated",
              "allow user namespaces and install iproute2, or name real nodes with --hostfile");
    else
        grade(exam, GOOD, "nodes",
              intern_printf("%u from %s", site->hosts->len,
                            site->scheduler ? site->scheduler->name : "the host file"),
              NULL);
    const char *gnuplot[] = {find_gnuplot(), "--version", NULL};
    g_autofree char *version = *gnuplot ? tool_output(gnuplot, NULL, NULL) : NULL;
    grade(exam, version ? GOOD : WARNING, "gnuplot",
          version ? g_strchomp(version) : "not installed, so a run draws no plots",
          "'make deps' installs it; or copy the run's folder and use 'mpilimits report' elsewhere");
}

/* The launcher is to blame only where no rank has started. */
static const char *fix_for_launch(const Exam *exam, const Library *library)
{
    const Cause *cause = exam->evidence.cause;
    const char *remedy = cause ? cause_first_remedy(cause, library->version) : NULL;
    if (remedy)
        return intern_printf("%s ('mpilimits explain --cause %s' tells more)", remedy, cause->id);
    if (exam->evidence.started)
        return "the ranks start, so look at the MPI's transport and its variables, such as "
               "UCX_TLS, "
               "UCX_NET_DEVICES or FI_PROVIDER";
    return "name the launcher with --launcher, and pass its flags with --launcher-arg; this folder "
           "must be visible on all nodes";
}

static void examine_limits(Exam *exam, const json_t *facts)
{
    const char *nofile = fact_text(facts, "nofile"), *memlock = fact_text(facts, "memlock");
    guint64 files = g_ascii_strtoull(nofile, NULL, 10),
            locked = g_ascii_strtoull(memlock, NULL, 10);
    gboolean low = (files && files < ENOUGH_DESCRIPTORS) ||
                   (exam->session->site->has_rdma && g_ascii_isdigit(*memlock) &&
                    locked < ENOUGH_LOCKED_BYTES);
    grade(exam, low ? WARNING : GOOD, "limits",
          intern_printf("nofile %s, memlock %s; %s", nofile, memlock, fact_text(facts, "binding")),
          "raise them with ulimit -n and -l in the job; under Slurm see also "
          "PropagateResourceLimits");
}

static void examine_link(Exam *exam, const Library *library, const json_t *facts)
{
    const char *problem;
    json_auto_t *link =
        measure_link(exam->session, library, DEFAULT_SETTING, &problem, &exam->evidence);
    if (!check(exam, "exchange", problem, "4 MiB each way, verified",
               fix_for_launch(exam, library)))
        return;
    gboolean slow = !site_is_lone(exam->session->site) &&
                    json_number_value(json_object_get(link, "latency_s")) > FABRIC_LATENCY_SECONDS;
    grade(exam, slow ? WARNING : GOOD, "link",
          intern_printf("%s; loaded: %s%s", link_text(link),
                        *fact_text(facts, "transports") ? fact_text(facts, "transports")
                                                        : "no plug-in",
                        slow ? ". That is as slow as TCP" : ""),
          "if there is a fabric, this MPI does not use it: see UCX_TLS, FI_PROVIDER or its build "
          "options");
}

static void examine_library(Exam *exam, Library *library)
{
    Session *session = exam->session;
    if (!check(exam, "compile", library->program && *library->version ? NULL : library->obstacle,
               intern_printf("%s, with %s", family_release(library->version), library->compiler),
               "load the MPI's module, or name it with --mpi NAME=PREFIX"))
        return;
    exam->evidence = (Evidence){.log = exam->evidence.log};
    const char *reasons = choose_pmi(session, library, &exam->evidence);
    exam->srun_has_failed |= reasons != NULL;
    if (reasons)
        grade(exam, WARNING, "srun", reasons,
              "none is needed if the MPI's own launcher passes below; else try "
              "--launcher-arg=--mpi=NAME "
              "with --launcher srun");

    json_auto_t *facts = NULL;
    const char *problem =
        library->obstacle ? library->obstacle
                          : check_launch(session, library, exam->nodes, &facts, &exam->evidence);
    if (!check(exam, "launch", problem,
               intern_printf("2 ranks on %u node(s), placed as asked, with %s", exam->nodes,
                             library->launcher.program),
               fix_for_launch(exam, library)))
        return;
    Survey survey = survey_nodes(session, library);
    examine_limits(exam, facts);
    if (exam->nodes > 1)
        examine_link(exam, library, facts);
    if (check(exam, "all nodes", survey.lost ? survey.lost : survey.complaint,
              intern_printf("%s core(s) and %s available on the smallest",
                            format_count(survey.cores).text, format_bytes(survey.memory).text),
              "take the silent nodes out of the allocation or host file"))
        check(exam, "scratch",
              survey.without_scratch || access(session_scratch(session), W_OK) != 0
                  ? intern_printf("%s cannot be written on every node", session_scratch(session))
                  : NULL,
              "can be written on every node",
              "name a folder on a shared file system with --scratch");
    check(exam, "clean-up", check_clean_up(session, library, exam->nodes),
          "a stopped job leaves no rank behind",
          "try another --launcher; a rank that survives SIGKILL is for the administrators");
}

/* Under a new name, so that nothing is replaced. */
static void keep_log(const GString *log, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "mpilimits-doctor-XXXXXX.log", NULL);
    int file = g_mkstemp(path);
    if (file >= 0 && close(file) == 0 &&
        g_file_set_contents(path, log->str, (gssize)log->len, NULL))
        printf("The output of the launches that failed is in %s\n", path);
}

int command_doctor(int argc, char **argv, GError **error)
{
    g_autoptr(Session) session =
        session_new(argc, argv,
                    "Checks that this machine can run mpilimits. Of run's options, those about "
                    "MPIs,\nlaunchers, hosts and folders apply.",
                    error);
    if (!session || !session_check_login_node(session, error))
        return EXIT_UNABLE;
    /* Beside where results would go, which the nodes must see too. */
    g_autofree char *parent =
        existing_ancestor(session->request->out ? session->request->out : ".");
    g_autofree char *folder = g_build_filename(parent, ".mpilimits-doctor-XXXXXX", NULL);
    if (!g_mkdtemp(folder))
        return unable(error, "cannot write in %s: %s; name another folder with --out", parent,
                      g_strerror(errno));
    g_autoptr(GString) log = g_string_new(NULL);
    Exam exam = {.session = session, .evidence.log = log};
    if (session_make_work_folder(session, folder, error)) {
        examine_site(&exam);
        g_autoptr(GError) problem = NULL;
        if (!session_prepare_libraries(session, &problem) && session_needs_a_library(session, NULL))
            g_propagate_error(error, g_steal_pointer(&problem));
        for (guint i = 0; !*error && i < session->libraries->len; i++)
            examine_library(&exam, session->libraries->pdata[i]);
    }
    remove_tree(folder);
    if ((exam.failures || exam.srun_has_failed) && log->len > 0)
        keep_log(log, parent);
    if (exam.failures && !*error)
        unable(error, "%u check(s) failed", exam.failures);
    return EXIT_DONE;
}
