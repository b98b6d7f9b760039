/* Compiles a shipped folder of sources with an MPI's own compiler wrapper. */
#pragma once

#include "site/library.h"

typedef struct {
    const char *title, *folder;
    const char *flags, *link_flags;
    gboolean links_mpi;
} Recipe;

/* Its source files and headers, relative to its folder, sorted. */
GPtrArray *recipe_sources(const Recipe *recipe);
/* A digest of all that a build depends on, but for the MPI library itself. */
char *recipe_key(const Recipe *recipe, const Library *library);
/* The bytes of what it builds. */
char *recipe_build(const Recipe *recipe, const Library *library, gsize *length, GError **error);
