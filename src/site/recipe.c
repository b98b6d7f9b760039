#include "site/recipe.h"

#include "base/files.h"
#include "base/text.h"
#include "base/tool.h"

#include <sys/stat.h>

#define COMPILERS_MAX 4

static void add_sources(GPtrArray *sources, const char *root, const char *relative)
{
    g_autofree char *folder = g_build_filename(root, relative, NULL);
    g_autoptr(GPtrArray) names = folder_entries(folder, "");
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(relative, names->pdata[i], NULL);
        if (g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h") ||
            g_str_has_suffix(path, ".def"))
            g_ptr_array_add(sources, g_steal_pointer(&path));
        else
            add_sources(sources, root, path);
    }
}

GPtrArray *recipe_sources(const Recipe *recipe)
{
    GPtrArray *sources = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *root = data_path(recipe->folder);
    add_sources(sources, root, "");
    return sources;
}

static GPtrArray *compiler_words(const Recipe *recipe, const Library *library)
{
    g_auto(GStrv) flags = NULL;
    g_shell_parse_argv(recipe->flags, NULL, &flags, NULL);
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

char *recipe_key(const Recipe *recipe, const Library *library)
{
    g_autofree char *root = data_path(recipe->folder);
    g_autoptr(GPtrArray) sources = recipe_sources(recipe);
    static const char *const variables[] = {"LOADEDMODULES", "MPICH_CC", "OMPI_CC",
                                            "I_MPI_CC",      "CPATH",    "LIBRARY_PATH"};
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
    struct stat wrapper = {0};
    stat(library->compiler, &wrapper);
    digest_text(digest, intern_printf("%s %s %s %jd %jd", recipe->flags, recipe->link_flags,
                                      library->compiler, (intmax_t)wrapper.st_size,
                                      (intmax_t)wrapper.st_ctime));
    /* The same wrapper can stand for another MPI tomorrow. */
    g_autofree char *expansion =
        tool_output((const char *[]){library->compiler, "-show", NULL}, library->envp, NULL);
    digest_text(digest, expansion);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        digest_text(digest, g_environ_getenv(library->envp, variables[i]));
    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *path = g_build_filename(root, sources->pdata[i], NULL), *text = NULL;
        g_file_get_contents(path, &text, NULL, NULL);
        digest_text(digest, text);
    }
    return g_strdup(g_checksum_get_string(digest));
}

typedef struct {
    const Recipe *recipe;
    const Library *library;
    const char *root, *folder;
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
    g_autoptr(GPtrArray) argv = compiler_words(build->recipe, build->library);
    g_autofree char *path = g_build_filename(build->root, source, NULL);
    g_autofree char *object = object_of(build, source);
    add_words(argv, (const char *[]){"-I", build->root, "-c", path, "-o", object, NULL});
    run_compiler(build, argv);
}

/* In a temporary folder, since some wrappers cannot pass on a path with spaces or quotes. */
char *recipe_build(const Recipe *recipe, const Library *library, gsize *length, GError **error)
{
    g_autofree char *root = data_path(recipe->folder);
    g_autoptr(GPtrArray) sources = recipe_sources(recipe);
    g_autofree char *folder = g_dir_make_tmp("mpilimits-XXXXXX", error);
    if (!folder)
        return NULL;
    g_autofree char *link = g_build_filename(folder, "source", NULL);
    Build build = {recipe, library, symlink(root, link) == 0 ? link : root, folder, .error = NULL};
    GThreadPool *pool = g_thread_pool_new(
        compile, &build, (int)MIN(g_get_num_processors(), COMPILERS_MAX), TRUE, NULL);
    g_autoptr(GPtrArray) argv = compiler_words(recipe, library);
    for (guint i = 0; i < sources->len; i++) {
        if (g_str_has_suffix(sources->pdata[i], ".c")) {
            g_thread_pool_push(pool, sources->pdata[i], NULL);
            g_ptr_array_add(argv, object_of(&build, sources->pdata[i]));
        }
    }
    g_thread_pool_free(pool, FALSE, TRUE);

    g_autofree char *program = g_build_filename(folder, "result", NULL);
    g_auto(GStrv) libraries = g_strsplit(recipe->link_flags, " ", -1);
    add_words(argv, (const char *[]){"-o", program, NULL});
    add_words(argv, (const char *const *)libraries);
    if (recipe->links_mpi && library->library_folder)
        add_words(argv, (const char *[]){"-Xlinker", "-rpath", "-Xlinker", library->library_folder,
                                         NULL});
    run_compiler(&build, argv);
    char *bytes = NULL;
    if (build.error)
        g_propagate_prefixed_error(error, build.error, "%s cannot build %s: ", library->compiler,
                                   recipe->title);
    else
        g_file_get_contents(program, &bytes, length, error);
    remove_tree(folder);
    return bytes;
}
