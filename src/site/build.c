#include "site/build.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "base/tool.h"

#include <string.h>
#include <sys/stat.h>

#define COMPILERS_MAX 4

static void add_sources(GPtrArray *sources, const char *bench, const char *relative)
{
    g_autofree char *folder = g_build_filename(bench, relative, NULL);
    g_autoptr(GPtrArray) names = folder_entries(folder, "");
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(relative, names->pdata[i], NULL);
        if (g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h"))
            g_ptr_array_add(sources, g_steal_pointer(&path));
        else
            add_sources(sources, bench, path);
    }
}

GPtrArray *probe_sources(void)
{
    GPtrArray *sources = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *bench = data_path("bench");
    add_sources(sources, bench, "");
    return sources;
}

static GPtrArray *compiler_words(const Library *library)
{
    const char *extra = g_getenv("MPILIMITS_CFLAGS");
    g_auto(GStrv) flags = NULL;
    g_shell_parse_argv(intern_printf(PROBE_CFLAGS " %s", extra ? extra : ""), NULL, &flags, NULL);
    GPtrArray *argv = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(argv, g_strdup(library->compiler));
    if (flags)
        add_words(argv, (const char *const *)flags);
    return argv;
}

static void digest_text(GChecksum *digest, const char *text)
{
    g_checksum_update(digest, (const guchar *)(text ? text : ""), -1);
    g_checksum_update(digest, (const guchar *)"\n", 1);
}

/* All that a build depends on, but for the library itself: see library_build(). */
static char *cache_key(const Library *library, const GPtrArray *sources, const char *bench)
{
    static const char *const variables[] = {"LOADEDMODULES",   "MPICH_CC", "OMPI_CC",
                                            "I_MPI_CC",        "CPATH",    "LIBRARY_PATH",
                                            "MPILIMITS_CFLAGS"};
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
    struct stat wrapper = {0};
    stat(library->compiler, &wrapper);
    digest_text(digest, intern_printf(PROBE_CFLAGS " %s %jd %jd", library->compiler,
                                      (intmax_t)wrapper.st_size, (intmax_t)wrapper.st_ctime));
    /* The same wrapper can stand for another MPI tomorrow. */
    g_autofree char *expansion =
        tool_output((const char *[]){library->compiler, "-show", NULL}, library->envp, NULL);
    digest_text(digest, expansion);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        digest_text(digest, g_environ_getenv(library->envp, variables[i]));
    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *path = g_build_filename(bench, sources->pdata[i], NULL), *text = NULL;
        g_file_get_contents(path, &text, NULL, NULL);
        digest_text(digest, text);
    }
    return g_strdup(g_checksum_get_string(digest));
}

typedef struct {
    const Library *library;
    const char *bench, *folder;
    GError *error; /* the first */
} Build;

static char *object_of(const Build *build, const char *source)
{
    g_autofree char *flat = g_strdelimit(g_strdup(source), "/.", '_');
    return g_strdup_printf("%s/%s.o", build->folder, flat);
}

static void run_compiler(Build *build, GPtrArray *argv)
{
    g_ptr_array_add(argv, NULL);
    GError *error = NULL;
    if (!g_atomic_pointer_get(&build->error))
        g_free(tool_output((const char *const *)argv->pdata, build->library->envp, &error));
    if (error && !g_atomic_pointer_compare_and_exchange(&build->error, NULL, error))
        g_error_free(error);
}

static void compile(gpointer source, gpointer data)
{
    Build *build = data;
    g_autoptr(GPtrArray) argv = compiler_words(build->library);
    g_autofree char *path = g_build_filename(build->bench, source, NULL);
    g_autofree char *object = object_of(build, source);
    add_words(argv, (const char *[]){"-I", build->bench, "-c", path, "-o", object, NULL});
    run_compiler(build, argv);
}

/* In a temporary folder, since some wrappers cannot pass on a path with spaces or quotes. */
static char *compile_and_link(const Library *library, const GPtrArray *sources, const char *bench,
                              gsize *length, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("mpilimits-XXXXXX", error);
    if (!folder)
        return NULL;
    g_autofree char *link = g_build_filename(folder, "bench", NULL);
    Build build = {library, symlink(bench, link) == 0 ? link : bench, folder, .error = NULL};
    GThreadPool *pool = g_thread_pool_new(
        compile, &build, (int)MIN(g_get_num_processors(), COMPILERS_MAX), TRUE, NULL);
    g_autoptr(GPtrArray) argv = compiler_words(library);
    for (guint i = 0; i < sources->len; i++) {
        if (g_str_has_suffix(sources->pdata[i], ".c")) {
            g_thread_pool_push(pool, sources->pdata[i], NULL);
            g_ptr_array_add(argv, object_of(&build, sources->pdata[i]));
        }
    }
    g_thread_pool_free(pool, FALSE, TRUE);

    g_autofree char *program = g_build_filename(folder, "probe", NULL);
    g_auto(GStrv) libraries = g_strsplit(PROBE_LIBRARIES, " ", -1);
    add_words(argv, (const char *[]){"-o", program, NULL});
    add_words(argv, (const char *const *)libraries);
    if (library->library_folder)
        add_words(argv, (const char *[]){"-Xlinker", "-rpath", "-Xlinker", library->library_folder,
                                         NULL});
    run_compiler(&build, argv);
    char *bytes = NULL;
    if (build.error)
        g_propagate_prefixed_error(error, build.error,
                                   "%s cannot build the probe program: ", library->compiler);
    else
        g_file_get_contents(program, &bytes, length, error);
    remove_tree(folder);
    return bytes;
}

static gboolean install_and_identify(Library *library, const char *bytes, gsize length,
                                     GError **error)
{
    if (!bytes || !write_program("/", library->program, bytes, (gssize)length, error))
        return FALSE;
    g_autofree char *identity =
        tool_output((const char *[]){library->program, "identify", NULL}, library->envp, error);
    if (identity)
        library_identify(library, identity);
    else
        g_prefix_error(error,
                       "the probe program that %s built does not start: ", library->compiler);
    return identity != NULL;
}

void library_build(Library *library, const char *folder)
{
    g_autofree char *bench = data_path("bench");
    g_autoptr(GPtrArray) sources = probe_sources();
    g_autofree char *key = cache_key(library, sources, bench);
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "mpilimits", NULL);
    g_autofree char *cached = g_build_filename(cache, key, NULL);
    g_autofree char *stamp = g_strconcat(cached, ".library", NULL);
    library->program = intern_printf("%s/probe-%.8s", folder, key);

    /* A cached build is good while the library that it loads is the one that it was built for. */
    g_autofree char *old = NULL, *built_for = NULL;
    gsize length = 0;
    const char *name = library->name;
    if (g_file_get_contents(cached, &old, &length, NULL) &&
        g_file_get_contents(stamp, &built_for, NULL, NULL) &&
        install_and_identify(library, old, length, NULL) &&
        g_str_equal(built_for, library->fingerprint))
        return;

    library->name = name;
    g_autoptr(GError) error = NULL;
    g_autofree char *fresh = compile_and_link(library, sources, bench, &length, &error);
    if (!install_and_identify(library, fresh, length, &error))
        library->obstacle = g_intern_string(error->message);
    else if (make_folder(cache, NULL) && write_program(cache, key, fresh, (gssize)length, NULL))
        g_file_set_contents(stamp, library->fingerprint, -1, NULL);
}
