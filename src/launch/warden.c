#include "launch/warden.h"

#include "base/files.h"
#include "commands.h"
#include "common/leftovers.h"
#include "common/node.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Freeing a large rank's memory takes a while. */
#define UNKILLABLE_SECONDS 30

typedef struct {
    pid_t launcher; /* 0 once it has ended */
    int status;
    int child_signals;
} Watch;

static pid_t start_launcher(char **command)
{
    pid_t launcher = fork();
    if (launcher != 0)
        return launcher;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    execvp(command[0], command);
    fprintf(stderr, "cannot start %s: %s\n", command[0], strerror(errno));
    _exit(127);
}

/* Returns whether any child is left. */
static gboolean reap(Watch *watch)
{
    struct signalfd_siginfo info;
    while (read(watch->child_signals, &info, sizeof info) > 0)
        continue;
    int status;
    pid_t child;
    while ((child = waitpid(-1, &status, WNOHANG)) > 0) {
        if (child == watch->launcher) {
            watch->launcher = 0;
            watch->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        }
    }
    return child == 0;
}

static void await_launcher(Watch *watch, double grace_seconds)
{
    struct pollfd events[] = {{watch->child_signals, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
    gint64 give_up = 0;
    while (reap(watch) && watch->launcher && (!give_up || g_get_monotonic_time() < give_up)) {
        char order;
        if (poll(events, give_up ? 1 : 2, give_up ? 20 : -1) <= 0 || give_up || !events[1].revents)
            continue;
        gboolean stops = read(STDIN_FILENO, &order, 1) <= 0;
        kill(watch->launcher, stops ? SIGTERM : SIGUSR1);
        if (stops)
            give_up = g_get_monotonic_time() + (gint64)(grace_seconds * G_USEC_PER_SEC);
    }
}

/* Orphans become our children, so killing children until none is left reaches them all. */
static gboolean kill_descendants(Watch *watch)
{
    gint64 give_up = g_get_monotonic_time() + UNKILLABLE_SECONDS * G_USEC_PER_SEC;
    while (reap(watch)) {
        if (g_get_monotonic_time() > give_up)
            return FALSE;
        g_autoptr(GPtrArray) names = folder_entries("/proc", "");
        for (guint i = 0; i < names->len; i++) {
            const char *name = names->pdata[i];
            g_autofree char *status = g_strdup_printf("/proc/%s/status", name);
            if (g_ascii_isdigit(*name) && proc_number(status, "PPid:") == (guint64)getpid())
                kill((pid_t)g_ascii_strtoll(name, NULL, 10), SIGKILL);
        }
        poll(&(struct pollfd){watch->child_signals, POLLIN, 0}, 1, 50);
    }
    return TRUE;
}

int command_warden(int argc, char **argv, GError **error)
{
    if (argc < 6)
        return bad_input(error, "the warden is for mpilimits' own use");
    const char *token = argv[1], *scratch = argv[2], *marker = argv[3];
    guint64 oom_kills = node_oom_kills();
    if (*scratch && mkdir(scratch, 0700) != 0)
        return unable(error, "cannot create %s: %s", scratch, g_strerror(errno));

    /* A signal to the whole job must leave the clean-up running. */
    sigset_t all, children;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    Watch watch = {.child_signals = signalfd(-1, &children, SFD_NONBLOCK | SFD_CLOEXEC),
                   .status = 127};
    watch.launcher = start_launcher(argv + 5);

    await_launcher(&watch, g_ascii_strtod(argv[4], NULL));
    gboolean all_ended = kill_descendants(&watch);
    leftovers_remove(token);
    if (*scratch)
        remove_tree(scratch);
    if (*marker)
        unlink(marker);
    if (!all_ended)
        return WARDEN_EXIT_UNKILLABLE;
    if (node_oom_kills() > oom_kills)
        return WARDEN_EXIT_OOM_KILL;
    return watch.status == WARDEN_EXIT_UNKILLABLE || watch.status == WARDEN_EXIT_OOM_KILL
               ? 1
               : watch.status;
}
