/* The families of MPI libraries. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;     /* in causes.ini and on the command line */
    const char *title;    /* as its MPI_Get_library_version() spells it */
    const char *launcher; /* the row of its own launcher */
    const char *pmis;     /* what it may speak to srun, the likeliest first */
} Family;

/* An unknown name is bad input. */
const Family *family_named(const char *name, GError **error);
/* From MPI_Get_library_version()'s text; the family "mpi" for any other library. */
const Family *family_of(const char *mpi_version);
/* Such as "mpich-4.0.2"; interned. */
const char *family_release(const char *mpi_version);
