/* Turns offsets in programs and libraries into lines of source, with addr2line. */
#pragma once

#include <glib.h>

/* Strings are interned. */
typedef struct {
    const char *object;
    guint32 offset;
    gboolean named;       /* an exported symbol covers it */
    const char *text;     /* "output.f90:212", or without debug information "libhdf5.so+0x1a2b" */
    const char *function; /* or "" */
} Spot;

typedef GHashTable Places;

Places *places_new(void);
/* Its texts are final once places_resolve() has run. */
const Spot *places_add(Places *places, const char *object, guint32 offset, gboolean named);
void places_resolve(Places *places);

/* "output.f90:212", from a source file's path. */
const char *line_text(const char *path, guint64 line);
