#include "base/ini.h"

#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static char *read_bounded(const char *path, gsize *length, GError **error)
{
    FILE *file = fopen(path, "rbe");
    g_autofree char *bytes = g_malloc(TEXT_FILE_MAX_BYTES + 1);
    *length = file ? fread(bytes, 1, TEXT_FILE_MAX_BYTES + 1, file) : 0;
    int failure = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (failure)
        bad_input(error, "cannot read %s: %s", path, g_strerror(failure));
    else if (*length > TEXT_FILE_MAX_BYTES)
        bad_input(error, "%s is larger than the limit of %d MiB", path, TEXT_FILE_MAX_BYTES >> 20);
    else
        return g_steal_pointer(&bytes);
    return NULL;
}

GStrv read_text_lines(const char *path, GError **error)
{
    gsize length;
    g_autofree char *bytes = read_bounded(path, &length, error);
    if (!bytes)
        return NULL;
    gboolean wide = length >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2));
    g_autofree char *decoded =
        wide ? g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, &length, NULL)
             : g_steal_pointer(&bytes);
    if (!decoded || memchr(decoded, '\0', length)) {
        bad_input(error, "%s is not a text file", path);
        return NULL;
    }
    g_autofree char *valid = g_utf8_make_valid(decoded, (gssize)length);
    /* Line ends become \n; byte-order marks, no-break spaces and a DOS end mark become spaces. */
    g_autoptr(GRegex) blanks = g_regex_new("\xef\xbb\xbf|\xc2\xa0|\x1a", G_REGEX_RAW, 0, NULL);
    g_autofree char *text = g_regex_replace_literal(blanks, valid, -1, 0, " ", 0, NULL);
    g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", text, G_REGEX_RAW, 0);
    for (guint i = 0; lines[i]; i++) {
        if (strlen(g_strstrip(lines[i])) > TEXT_LINE_MAX_BYTES) {
            bad_input(error, "%s:%u: the line is longer than the limit of %d bytes", path, i + 1,
                      TEXT_LINE_MAX_BYTES);
            return NULL;
        }
    }
    return g_steal_pointer(&lines);
}

static void entry_free(gpointer data)
{
    IniEntry *entry = data;
    g_free(entry->key);
    g_free(entry->value);
    g_free(entry->where);
    g_free(entry);
}

static void section_free(gpointer data)
{
    IniSection *section = data;
    g_free(section->name);
    g_free(section->label);
    g_free(section->where);
    g_ptr_array_unref(section->entries);
    g_free(section);
}

/* Cuts a comment that follows white space, unless the value is one quoted string. */
static char *bare_value(char *text)
{
    char *start = g_strchug(text);
    char *close = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    if (close && strchr("#;", close[1 + strspn(close + 1, " \t")]))
        return g_strndup(start + 1, (gsize)(close - start - 1));
    for (char *at = start; *at; at++)
        if (strchr("#;", *at) && (at == start || g_ascii_isspace(at[-1])))
            return g_strchomp(g_strndup(start, (gsize)(at - start)));
    return g_strdup(start);
}

static void add_section(GPtrArray *sections, char *header, const char *where)
{
    size_t word = strcspn(g_strstrip(header), " \t:");
    IniSection *section = g_new(IniSection, 1);
    *section = (IniSection){.name = g_strndup(header, word),
                            .label = g_strdup(header + word + strspn(header + word, " \t:")),
                            .where = g_strdup(where),
                            .entries = g_ptr_array_new_with_free_func(entry_free)};
    g_ptr_array_add(sections, section);
}

static gboolean parse_line(GPtrArray *sections, char *line, const char *where, GError **error)
{
    char *close = *line == '[' ? strchr(line, ']') : NULL;
    if (close && strchr("#;", close[1 + strspn(close + 1, " \t")])) {
        *close = '\0';
        add_section(sections, line + 1, where);
        return TRUE;
    }
    size_t key_length = strcspn(line, "=:");
    if (*line == '[' || key_length == 0 || !line[key_length]) {
        g_autofree char *shown = printable_line(line, -1, 60);
        return bad_input(error, "%s: expected [section] or key = value, not '%s'", where, shown);
    }
    if (sections->len == 0)
        add_section(sections, (char[]){""}, where);
    IniEntry *entry = g_new(IniEntry, 1);
    *entry = (IniEntry){.key = g_strchomp(g_strndup(line, key_length)),
                        .value = bare_value(line + key_length + 1),
                        .where = g_strdup(where)};
    g_ptr_array_add(((IniSection *)sections->pdata[sections->len - 1])->entries, entry);
    return TRUE;
}

GPtrArray *ini_read(const char *path, GError **error)
{
    g_auto(GStrv) lines = read_text_lines(path, error);
    if (!lines)
        return NULL;
    g_autoptr(GPtrArray) sections = g_ptr_array_new_with_free_func(section_free);
    for (guint i = 0; lines[i]; i++) {
        if (strchr("#;", *lines[i])) /* also true of an empty line */
            continue;
        g_autofree char *where = g_strdup_printf("%s:%u", path, i + 1);
        if (!parse_line(sections, lines[i], where, error))
            return NULL;
    }
    return g_steal_pointer(&sections);
}
