/* INI files as people save them: any line ending, UTF-8 or UTF-16 with a BOM, '#' and ';'
 * comments, loose spacing, repeated keys and sections. GKeyFile takes none of the last four and
 * knows no line numbers. */
#pragma once

#include <glib.h>

#define TEXT_FILE_MAX_BYTES (4 << 20)
#define TEXT_LINE_MAX_BYTES 8192

typedef struct {
    char *key;   /* as typed; compare with name_index() */
    char *value; /* trimmed; without a trailing comment or the quotes around all of it */
    char *where; /* "file:line", to prefix errors with */
} IniEntry;

typedef struct {
    char *name;  /* the header's first word; "" for entries above the first header */
    char *label; /* the rest of the header, or "" */
    char *where;
    GPtrArray *entries; /* IniEntry */
} IniSection;

/* The trimmed lines of a typed file. A file that is missing, binary or too large is bad input. */
GStrv read_text_lines(const char *path, GError **error);

/* IniSection in file order. */
GPtrArray *ini_read(const char *path, GError **error);
