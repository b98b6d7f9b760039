#include "launch/child.h"

#include "base/files.h"
#include "base/tool.h"
#include "journal/run.h"
#include "launch/warden.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

/* A cause is near the start of a failure's output, and a launcher's verdict at its end. */
#define LOG_HEAD_BYTES ((gsize)192 << 10)
#define LOG_TAIL_BYTES ((gsize)64 << 10)

double monotonic_seconds(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static void leave_terminal(gpointer unused G_GNUC_UNUSED)
{
    setsid();
    dup2(STDOUT_FILENO, STDERR_FILENO);
}

gboolean child_start(Child *child, const char *token, const char *scratch, double grace_seconds,
                     const GPtrArray *command, char **envp, GError **error)
{
    *child = (Child){0};
    g_autoptr(GPtrArray) argv = g_ptr_array_new_with_free_func(g_free);
    add_words(argv, (const char *[]){program_path(), WARDEN_COMMAND, token, scratch ? scratch : "",
                                     intern_printf("%g", grace_seconds), NULL});
    for (guint i = 0; i < command->len; i++)
        g_ptr_array_add(argv, g_strdup(command->pdata[i]));
    g_ptr_array_add(argv, NULL);
    if (!g_spawn_async_with_pipes(NULL, (char **)argv->pdata, envp,
                                  G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, leave_terminal,
                                  NULL, &child->pid, &child->orders, &child->output, NULL, error))
        return FALSE;
    fcntl(child->output, F_SETFL, O_NONBLOCK);
    child->log = g_string_new(NULL);
    return TRUE;
}

static void trim_log(Child *child, gsize longest)
{
    if (child->log->len <= longest)
        return;
    gsize excess = child->log->len - LOG_HEAD_BYTES - LOG_TAIL_BYTES;
    g_string_erase(child->log, LOG_HEAD_BYTES, (gssize)excess);
    child->dropped += excess;
}

/* The bytes read: 0 at the end of the output, and -1 when there are none for now. */
static ssize_t collect(Child *child)
{
    char bytes[LOG_TAIL_BYTES];
    ssize_t length = read(child->output, bytes, sizeof bytes);
    if (length > 0)
        g_string_append_len(child->log, bytes, length);
    trim_log(child, 4 * LOG_HEAD_BYTES);
    return length;
}

gboolean child_wait(Child *child, double seconds)
{
    double end = monotonic_seconds() + seconds;
    for (double left = seconds; child->pid && left > 0; left = end - monotonic_seconds()) {
        poll(&(struct pollfd){child->output, POLLIN, 0}, 1, (int)(left * 1000) + 1);
        int status;
        /* The warden holds the pipe until it exits; so may a rank that cannot be killed. */
        if (waitpid(child->pid, &status, collect(child) == 0 ? 0 : WNOHANG) == child->pid) {
            child->pid = 0;
            child->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
            for (int i = 0; i < 32 && collect(child) > 0; i++)
                continue;
        }
    }
    return child->pid != 0;
}

void child_ask_where(Child *child)
{
    if (write(child->orders, "?", 1) < 0)
        return; /* it has just ended */
}

void child_finish(Child *child)
{
    close(child->orders);
    while (child_wait(child, 1))
        continue;
    close(child->output);
    trim_log(child, LOG_HEAD_BYTES + LOG_TAIL_BYTES);
    if (child->dropped) {
        g_autofree char *gap =
            g_strdup_printf("\n[%" G_GUINT64_FORMAT " bytes left out]\n", child->dropped);
        g_string_insert(child->log, LOG_HEAD_BYTES, gap);
    }
}
