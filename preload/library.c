#include "library.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

Library mpi;
uint64_t handle_age = 1;

static const char *path_of(const void *address)
{
    Dl_info info;
    return address && dladdr(address, &info) && info.dli_fname ? info.dli_fname : "";
}

const char *own_path(void)
{
    return path_of(&mpi);
}

void *library_find(const char *symbol)
{
    void *found = dlsym(RTLD_NEXT, symbol);
    for (struct link_map *map = _r_debug.r_map; map && !found; map = map->l_next) {
        void *handle = *map->l_name ? dlopen(map->l_name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
        if (!handle)
            continue;
        found = strcmp(map->l_name, own_path()) != 0 ? dlsym(handle, symbol) : NULL;
        dlclose(handle);
    }
    dlerror();
    return found;
}

Function *library_need(const char *symbol)
{
    Function *real = (Function *)library_find(symbol);
    if (!real) {
        fprintf(stderr, "mpilimits: the program calls %s, which its MPI lacks\n", symbol);
        _exit(127);
    }
    return real;
}

const char *library_path(void)
{
    return path_of(library_find("PMPI_Comm_rank"));
}

#ifdef OPEN_MPI
/* Its constants are addresses, and the program may hold the copy that counts. */
static void *constant(const char *symbol)
{
    void *found = dlsym(RTLD_DEFAULT, symbol);
    return found ? found : library_find(symbol);
}
#undef OMPI_PREDEFINED_GLOBAL
#define OMPI_PREDEFINED_GLOBAL(type, global) ((type)constant(#global))
#endif

/* Libraries of one family agree on handles and constants. */
static bool is_of_our_family(void)
{
    bool open_mpi = library_find("ompi_mpi_comm_world");
    bool mpich = library_find("MPIR_Dup_fn");
    if (strstr(library_path(), "libmpi_abi"))
        return false;
#if defined(OPEN_MPI)
    return open_mpi && !mpich;
#elif defined(MPICH_VERSION)
    return mpich && !open_mpi;
#else
    return !open_mpi && !mpich;
#endif
}

bool library_bind(void)
{
    bool complete = is_of_our_family();
#define QUERY(name) complete = complete && (mpi.name = library_find("PMPI_" #name));
    QUERIES(QUERY)
#undef QUERY
    mpi.world = MPI_COMM_WORLD;
    mpi.no_comm = MPI_COMM_NULL;
    mpi.no_type = MPI_DATATYPE_NULL;
    mpi.no_window = MPI_WIN_NULL;
    mpi.no_request = MPI_REQUEST_NULL;
    return complete;
}
