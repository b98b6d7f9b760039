/* Feeds bytes to each parser of this project, and on to what uses the result. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    const char *sample; /* a shipped file that it accepts */
    /* Returns whether the file was accepted; a refusal sets *error. */
    gboolean (*parse)(const char *path, GError **error);
} Parser;

extern const Parser parsers[]; /* ended by a NULL name */

/* Aborts if the parser refuses without a message. */
gboolean parser_try(const Parser *parser, const char *bytes, gsize length);
