/* The nanoseconds of a call in a loop of tiny messages to oneself: the best of many rounds. */
#include <mpi.h>

#include <stdio.h>

enum { ROUNDS = 100, LOOPS = 20000, CALLS = 3 };

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    double best = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        double start = MPI_Wtime();
        for (int i = 0, received; i < LOOPS; i++) {
            MPI_Request requests[2];
            MPI_Status statuses[2];
            MPI_Irecv(&received, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &requests[0]);
            MPI_Isend(&i, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &requests[1]);
            MPI_Waitall(2, requests, statuses);
        }
        double seconds = MPI_Wtime() - start;
        best = seconds < best ? seconds : best;
    }
    printf("%.1f\n", best * 1e9 / LOOPS / CALLS);
    MPI_Finalize();
    return 0;
}
