#include "base/files.h"

#include "base/error.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>

const char *program_path(void)
{
    static char *path;
    if (!path)
        path = g_file_read_link("/proc/self/exe", NULL);
    return path;
}

char *data_path(const char *relative)
{
    g_autofree char *folder = g_path_get_dirname(program_path());
    g_autofree char *installed = g_canonicalize_filename("../share/mpilimits", folder);
    if (g_file_test(installed, G_FILE_TEST_IS_DIR))
        return g_build_filename(installed, relative, NULL);
    /* Programs lie at several depths below a checkout's build/. */
    char *build = g_strrstr(program_path(), "/build/");
    g_autofree char *checkout = build ? g_strndup(program_path(), (gsize)(build - program_path()))
                                      : g_path_get_dirname(folder);
    return g_build_filename(checkout, relative, NULL);
}

static gboolean write_with_mode(const char *folder, const char *name, const char *bytes,
                                gssize length, int mode, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents_full(
        path, bytes, length, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
        mode, error);
}

gboolean write_file(const char *folder, const char *name, const char *text, GError **error)
{
    return write_with_mode(folder, name, text, -1, 0666, error);
}

gboolean write_program(const char *folder, const char *name, const char *bytes, gssize length,
                       GError **error)
{
    return write_with_mode(folder, name, bytes, length, 0777, error);
}

gboolean make_folder(const char *path, GError **error)
{
    if (g_mkdir_with_parents(path, 0777) != 0)
        return unable(error, "cannot create the folder %s: %s", path, g_strerror(errno));
    return TRUE;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *position G_GNUC_UNUSED)
{
    remove(path);
    return 0;
}

void remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static int compare_names(gconstpointer left, gconstpointer right)
{
    return g_strcmp0(*(char *const *)left, *(char *const *)right);
}

GPtrArray *folder_entries(const char *folder, const char *suffix)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_suffix(name, suffix))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

char *existing_ancestor(const char *path)
{
    char *ancestor = g_canonicalize_filename(path, NULL);
    while (!g_file_test(ancestor, G_FILE_TEST_EXISTS)) {
        g_autofree char *child = ancestor;
        ancestor = g_path_get_dirname(child);
    }
    return ancestor;
}

gboolean write_in_place(const char *path, const char *text, GError **error)
{
    FILE *file = fopen(path, "we");
    gboolean written = file && fputs(text, file) >= 0;
    if ((file && fclose(file) != 0) || !written)
        return unable(error, "cannot write %s: %s", path, g_strerror(errno));
    return TRUE;
}
