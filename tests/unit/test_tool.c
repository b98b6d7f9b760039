#include "base/text.h"
#include "base/tool.h"

#include <signal.h>
#include <string.h>

static char *run_script(double seconds, const char *script, GError **error)
{
    return tool_output_within(seconds, (const char *[]){"sh", "-c", script, NULL}, NULL, error);
}

static gboolean is_running(gint64 process)
{
    g_autofree char *status = NULL;
    return g_file_get_contents(intern_printf("/proc/%d/status", (int)process), &status, NULL,
                               NULL) &&
           !strstr(status, "zombie");
}

static void test_output_and_failure(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *both = run_script(60, "seq 100000 >&2; seq 100000", &error);
    g_assert_no_error(error);
    g_assert_cmpuint(strlen(both), ==, 588895);
    g_assert_null(run_script(60, "echo out; echo why >&2; exit 1", &error));
    g_assert_cmpstr(error->message, ==, "why");
}

static void test_silent_tool_is_killed_with_its_children(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(run_script(2, "sleep 1000 & echo $!; wait", &error));
    g_assert_true(g_str_has_prefix(error->message, "sh did not end within 2 s: "));
    gint64 child = g_ascii_strtoll(strrchr(error->message, ' '), NULL, 10);
    for (int look = 0; look < 1000 && is_running(child); look++)
        g_usleep(10000);
    g_assert_false(is_running(child));
}

static void test_daemon_that_keeps_the_pipe_is_not_waited_for(void)
{
    g_autofree char *output = run_script(60, "sleep 30 & echo $!", NULL);
    gint64 daemon = g_ascii_strtoll(output, NULL, 10);
    g_assert_true(is_running(daemon));
    kill((pid_t)daemon, SIGKILL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tool/output_and_failure", test_output_and_failure);
    g_test_add_func("/tool/silent_tool_is_killed", test_silent_tool_is_killed_with_its_children);
    g_test_add_func("/tool/daemon", test_daemon_that_keeps_the_pipe_is_not_waited_for);
    return g_test_run();
}
