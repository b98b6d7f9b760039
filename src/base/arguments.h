/* A subcommand's command line. */
#pragma once

#include <glib.h>

/* As a file name, so that the locale's character set plays no part. */
#define TEXT_OPTION(name, variable, help, argument)                 \
    {                                                               \
        name, 0, 0, G_OPTION_ARG_FILENAME, variable, help, argument \
    }
#define FLAG_OPTION(name, variable, help)                   \
    {                                                       \
        name, 0, 0, G_OPTION_ARG_NONE, variable, help, NULL \
    }

/* Takes the options out of argv, and answers --help. `options` may be NULL. */
gboolean parse_command_line(int *argc, char ***argv, const char *arguments, const char *summary,
                            const GOptionEntry *options, GError **error);

/* One option, from a command line or a file. Strings are interned. */
typedef struct {
    const char *key, *value;
    const char *where; /* "file:line", or "--key" */
} Entry;

/* An option that parse_command_line_into() appends to `entries`, in order. Without an argument it
 * is a flag, whose value is "yes". */
GOptionEntry collected_option(const char *name, const char *argument, const char *help);
gboolean parse_command_line_into(int *argc, char ***argv, const char *arguments,
                                 const char *summary, const GOptionEntry *options, GArray *entries,
                                 GError **error);
