/* The least that counting can cost: each object is made and used as its probe uses it, with nothing
 * checked or recorded. Prints the seconds. Usage: bare_count rma-windows|communicators COUNT */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BYTES 64

static int rank, next, previous;

static void add_window(char *memory, char *local)
{
    MPI_Win window;
    MPI_Win_create(memory, BYTES, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_fence(0, window);
    MPI_Put(local, BYTES, MPI_BYTE, next, 0, BYTES, MPI_BYTE, window);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
    MPI_Win_fence(0, window);
    MPI_Get(local, BYTES, MPI_BYTE, next, 0, BYTES, MPI_BYTE, window);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
}

static void add_communicator(char *memory, char *local)
{
    MPI_Comm comm;
    MPI_Request request;
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    MPI_Sendrecv(memory, 32, MPI_BYTE, next, 0, local, 32, MPI_BYTE, previous, 0, comm,
                 MPI_STATUS_IGNORE);
    MPI_Sendrecv(memory, 8, MPI_BYTE, rank, 1, local, 8, MPI_BYTE, rank, 1, comm,
                 MPI_STATUS_IGNORE);
    MPI_Isend(memory, 8, MPI_BYTE, rank, 1, comm, &request);
}

int main(int argc, char **argv)
{
    int ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    next = (rank + 1) % ranks;
    previous = (rank + ranks - 1) % ranks;
    size_t count = strtoull(argv[2], NULL, 10);
    char *memory = calloc(count, BYTES), local[BYTES] = "";
    void (*add)(char *, char *) =
        strcmp(argv[1], "rma-windows") == 0 ? add_window : add_communicator;
    MPI_Barrier(MPI_COMM_WORLD);
    double start = MPI_Wtime();
    for (size_t i = 0; i < count; i++)
        add(memory + i * BYTES, local);
    if (rank == 0)
        printf("%g\n", MPI_Wtime() - start);
    fflush(stdout);
    MPI_Barrier(MPI_COMM_WORLD);
    _Exit(0); /* the objects are still alive */
}
