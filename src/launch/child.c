#include "launch/child.h"

#include "base/files.h"
#include "base/text.h"
#include "base/tool.h"
#include "launch/warden.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <sys/wait.h>
#include <unistd.h>

/* A cause is near the start of a failure's output, and a launcher's verdict at its end. */
#define LOG_HEAD_BYTES ((gsize)192 << 10)
#define LOG_TAIL_BYTES ((gsize)64 << 10)

double monotonic_seconds(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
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

static gboolean on_output(int output G_GNUC_UNUSED, GIOCondition event G_GNUC_UNUSED, gpointer data)
{
    Child *child = data;
    if (collect(child) == 0)
        child->reader = 0;
    return child->reader != 0;
}

static gboolean on_alarm(gpointer unused G_GNUC_UNUSED)
{
    return G_SOURCE_CONTINUE;
}

static void leave_terminal(gpointer unused G_GNUC_UNUSED)
{
    setsid();
    dup2(STDOUT_FILENO, STDERR_FILENO);
}

Child *child_start(const Command *command, GError **error)
{
    g_autoptr(GPtrArray) argv = g_ptr_array_new_with_free_func(g_free);
    add_words(argv, (const char *[]){program_path(), WARDEN_COMMAND, command->token,
                                     command->scratch ? command->scratch : "",
                                     command->marker ? command->marker : "",
                                     intern_printf("%g", command->grace_seconds), NULL});
    for (guint i = 0; i < command->argv->len; i++)
        g_ptr_array_add(argv, g_strdup(command->argv->pdata[i]));
    g_ptr_array_add(argv, NULL);
    g_autofree Child *child = g_new0(Child, 1);
    if (!g_spawn_async_with_pipes(NULL, (char **)argv->pdata, command->envp,
                                  G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, leave_terminal,
                                  NULL, &child->pid, &child->orders, &child->output, NULL, error))
        return NULL;
    fcntl(child->output, F_SETFL, O_NONBLOCK);
    child->log = g_string_new(NULL);
    child->reader = g_unix_fd_add(child->output, G_IO_IN | G_IO_HUP, on_output, child);
    child->alarm = g_timeout_add((guint)(command->look_seconds * 1000), on_alarm, NULL);
    return g_steal_pointer(&child);
}

gboolean child_is_running(Child *child)
{
    int status;
    /* The warden holds the pipe until it exits; so may a rank that cannot be killed. */
    if (!child->pid || waitpid(child->pid, &status, child->reader ? WNOHANG : 0) != child->pid)
        return child->pid != 0;
    child->pid = 0;
    child->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    for (int i = 0; i < 32 && collect(child) > 0; i++)
        continue;
    g_clear_handle_id(&child->reader, g_source_remove);
    trim_log(child, LOG_HEAD_BYTES + LOG_TAIL_BYTES);
    if (child->dropped)
        g_string_insert(
            child->log, LOG_HEAD_BYTES,
            intern_printf("\n[%" G_GUINT64_FORMAT " bytes left out]\n", child->dropped));
    return FALSE;
}

void child_ask_where(Child *child)
{
    if (write(child->orders, "?", 1) < 0)
        return; /* it has just ended */
}

void child_stop(Child *child)
{
    if (child->orders >= 0)
        close(child->orders);
    child->orders = -1;
}

void child_free(Child *child)
{
    child_stop(child);
    g_clear_handle_id(&child->reader, g_source_remove);
    g_source_remove(child->alarm);
    close(child->output);
    g_string_free(child->log, TRUE);
    g_free(child);
}

void children_wait(void)
{
    g_main_context_iteration(NULL, TRUE);
}
