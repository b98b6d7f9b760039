/* One installed MPI: its compiler wrapper, its environment and its launcher. */
#pragma once

#include "plan/request.h"
#include "site/launchers.h"

typedef struct {
    const char *name; /* first, for index_by_name() */
    const MpiRequest *request;
    GStrv envp;
    const char *compiler;
    const char *library_folder; /* for the probe's run path, or NULL */

    const char *program; /* the built probe program */
    const char *version; /* MPI_Get_library_version(), as one line */
    const char *library, *fingerprint;
    const Family *family;

    Launcher launcher;
    const char *obstacle; /* why it cannot be used, or NULL */
} Library;

/* Finds the compiler wrapper. A failure is kept as the obstacle, so that other MPIs still run. */
Library *library_find(const MpiRequest *request);
void library_free(gpointer library);

/* Reads the output of the probe program's `identify`. */
void library_identify(Library *library, const char *identity);

/* `choice` is a row's name, a program, a template or NULL; `native` is the scheduler's row or NULL.
 * An unknown name is bad input; a launcher that is not installed is an obstacle. */
gboolean library_pair_launcher(Library *library, const char *choice, const char *native,
                               GError **error);
