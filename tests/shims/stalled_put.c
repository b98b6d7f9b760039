/* A PMPI shim for Open MPI 2.0.1: on a fresh create or dynamic window under MPI_Win_lock_all with
 * assert 0, a put to oneself never returns, nor does one of over 8,160 bytes to a peer. An earlier
 * fence or small put hides it. One window at a time is enough for the tests. */
#include <mpi.h>
#include <stdbool.h>
#include <unistd.h>

#define EAGER_BYTES 8160

static bool fresh, exposed;

int MPI_Win_create(void *base, MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, MPI_Win *win)
{
    fresh = true;
    return PMPI_Win_create(base, size, unit, info, comm, win);
}

int MPI_Win_create_dynamic(MPI_Info info, MPI_Comm comm, MPI_Win *win)
{
    fresh = true;
    return PMPI_Win_create_dynamic(info, comm, win);
}

int MPI_Win_fence(int assertion, MPI_Win win)
{
    fresh = exposed = false;
    return PMPI_Win_fence(assertion, win);
}

int MPI_Win_lock_all(int assertion, MPI_Win win)
{
    exposed = fresh && assertion == 0;
    return PMPI_Win_lock_all(assertion, win);
}

int MPI_Put(const void *data, int count, MPI_Datatype type, int target, MPI_Aint at,
            int target_count, MPI_Datatype target_type, MPI_Win win)
{
    int rank, size;
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    PMPI_Type_size(type, &size);
    bool stalls = exposed && (target == rank || (long)count * size > EAGER_BYTES);
    if (stalls)
        for (;;)
            pause();
    fresh = exposed = false;
    return PMPI_Put(data, count, type, target, at, target_count, target_type, win);
}
