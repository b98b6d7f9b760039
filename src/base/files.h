/* The program's own files, and the few file operations that GLib lacks. */
#pragma once

#include <glib.h>

/* This executable's absolute path. */
const char *program_path(void);

/* A shipped file such as "bench/plans/quick.ini": in the checkout, or in share/mpilimits of the
 * installation that holds this executable. */
char *data_path(const char *relative);

/* Replaces folder/name atomically; a symbolic link there is replaced, not followed. */
gboolean write_file(const char *folder, const char *name, const char *text, GError **error);

gboolean make_folder(const char *path, GError **error);

/* Removes a folder that we made, without following links. */
void remove_tree(const char *path);

/* The names in a folder that end in `suffix`, sorted; none if it cannot be read. */
GPtrArray *folder_entries(const char *folder, const char *suffix);

/* The path itself, or its nearest parent that exists; absolute. */
char *existing_ancestor(const char *path);

/* As write_file(), but executable. A length of -1 is a string's. */
gboolean write_program(const char *folder, const char *name, const char *bytes, gssize length,
                       GError **error);

/* Overwrites a file, or a device or pipe, where it is. Not atomic, and not synced. */
gboolean write_in_place(const char *path, const char *text, GError **error);
