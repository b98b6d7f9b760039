#include "base/tool.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

char *tool_output(const char *const *argv, char **envp, GError **error)
{
    g_autofree char *output = NULL, *complaint = NULL;
    int status;
    GSpawnFlags search = envp ? G_SPAWN_SEARCH_PATH_FROM_ENVP : G_SPAWN_SEARCH_PATH;
    if (!g_spawn_sync(NULL, (char **)argv, envp, search, NULL, NULL, &output, &complaint, &status,
                      error))
        return NULL;
    if (status == 0)
        return g_steal_pointer(&output);
    g_autofree char *shown = printable_line(*complaint ? complaint : output, -1, 400);
    unable(error, "%s", *shown ? shown : "it failed without a message");
    return NULL;
}

char *shell_output(const char *script, GError **error)
{
    return tool_output((const char *[]){"/bin/sh", "-c", script, NULL}, NULL, error);
}

static const char *if_executable(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) || g_file_test(path, G_FILE_TEST_IS_DIR))
        return NULL;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_intern_string(absolute);
}

const char *find_program(const char *name, char **envp)
{
    if (strchr(name, '/'))
        return if_executable(name);
    const char *path = envp ? g_environ_getenv(envp, "PATH") : g_getenv("PATH");
    g_auto(GStrv) folders = g_strsplit(path ? path : "", ":", -1);
    const char *found = NULL;
    for (char **folder = folders; *folder && !found; folder++) {
        g_autofree char *candidate = g_build_filename(*folder, name, NULL);
        found = if_executable(candidate);
    }
    return found;
}

void add_words(GPtrArray *argv, const char *const *words)
{
    for (; *words; words++)
        g_ptr_array_add(argv, g_strdup(*words));
}
