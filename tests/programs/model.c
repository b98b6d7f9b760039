/* model FAULTS SIZE STEPS: an application with three faults that show only at scale. FAULTS has
 * any of gather, leak and read; with fixed, each is corrected. It is also valid C++. */
#include <mpi.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLE = 64, RANKS_MAX = 64 };

static int rank, ranks, fixed;

/* Only a sample of each share is sent, so that a field of any size needs no memory. */
static void gather_field(long cells)
{
    long unit = fixed ? 1 : sizeof(float), share = cells / ranks;
    int counts[RANKS_MAX] = {0}, starts[RANKS_MAX] = {0};
    for (int i = 0; i < ranks; i++) {
        counts[i] = (int)(SAMPLE * unit);
        starts[i] = (int)(i * share * unit);
    }
    float mine[SAMPLE] = {1}, *field = (float *)calloc(rank ? 1 : (size_t)cells, sizeof(float));
    MPI_Datatype type = fixed ? MPI_FLOAT : MPI_CHAR;
    MPI_Gatherv(mine, counts[0], type, field, counts, starts, type, 0, MPI_COMM_WORLD); // GATHER
    if (rank == 0 && field[(ranks - 1) * share] != 1)
        MPI_Abort(MPI_COMM_WORLD, 1);
    free(field);
}

static void step_through(long steps)
{
    static double halo[8];
    for (long step = 1; step <= steps; step++) {
        MPI_Barrier(MPI_COMM_WORLD);
        if (step % 3 != 0)
            continue;
        MPI_Win window;
        MPI_Win_create(halo, sizeof halo, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window); // LEAK
        if (fixed)
            MPI_Win_free(&window);
    }
}

static void read_input(long cells)
{
    MPI_File file;
    MPI_File_open(MPI_COMM_SELF, "input", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
    MPI_File_set_errhandler(file, MPI_ERRORS_ARE_FATAL);
    double *field = (double *)malloc((size_t)cells * sizeof(double));
    int count = (int)(fixed ? cells : cells * 8);
    MPI_Datatype type = fixed ? MPI_DOUBLE : MPI_BYTE;
    MPI_File_read_at(file, 0, field, count, type, MPI_STATUS_IGNORE); // READ
    MPI_File_close(&file);
    free(field);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    fixed = strstr(argv[1], "fixed") != NULL;
    long cells = strtol(argv[2], NULL, 10);
    if (strstr(argv[1], "read") && rank == 0)
        read_input(cells);
    if (strstr(argv[1], "leak"))
        step_through(strtol(argv[3], NULL, 10));
    if (strstr(argv[1], "gather"))
        gather_field(cells);
    if (rank == 0)
        puts("model done");
    MPI_Finalize();
    return 0;
}
