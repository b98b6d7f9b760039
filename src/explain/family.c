#include "explain/family.h"

#include "base/text.h"

#include <string.h>

/* MPICH comes last, because its descendants may name it too. */
static const Family families[] = {
    {"openmpi", "Open MPI"}, {"intel", "Intel(R) MPI"},
    {"mvapich", "MVAPICH"},  {"cray", "Cray MPICH"},
    {"mpt", "MPT"},          {"mpich", "MPICH"},
};

const Family *family_named(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(families) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        names[i] = families[i].name;
    int index = choose_name("MPI family", names, name, error);
    return index < 0 ? NULL : &families[index];
}

const Family *family_of(const char *mpi_version)
{
    /* What follows the name and number holds build options and paths, which may say anything. */
    g_autofree char *name = g_strndup(mpi_version, strcspn(mpi_version, ".\n"));
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        if (strcasestr(name, families[i].title))
            return &families[i];
    return NULL;
}
