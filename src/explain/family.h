/* The families of MPI libraries that remedies and conditions are written for. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;  /* in causes.ini and on the command line */
    const char *title; /* as its MPI_Get_library_version() spells it */
} Family;

/* An unknown name is bad input. */
const Family *family_named(const char *name, GError **error);
/* From MPI_Get_library_version()'s text; NULL for any other library. */
const Family *family_of(const char *mpi_version);
