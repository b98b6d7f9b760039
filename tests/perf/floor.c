/* The least that one filled and verified MPI_Gatherv of chars can cost: no search, no guard, no
 * spoiling, huge pages. Usage: floor BYTES_A_RANK */
#include "support/pattern.h"

#include <mpi.h>
#include <stdlib.h>
#include <sys/mman.h>

#define RANKS_MAX 64

static char *huge_buffer(size_t bytes)
{
    const size_t page = 2 << 20;
    char *buffer = aligned_alloc(page, (bytes / page + 1) * page);
    madvise(buffer, bytes, MADV_HUGEPAGE);
    return buffer;
}

int main(int argc, char **argv)
{
    int rank, ranks, counts[RANKS_MAX], starts[RANKS_MAX], wrong = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    size_t bytes = strtoull(argv[1], NULL, 10);
    char *share = huge_buffer(bytes), *all = huge_buffer(rank == 0 ? bytes * (size_t)ranks : 1);
    for (int i = 0; i < ranks; i++) {
        counts[i] = (int)bytes;
        starts[i] = i * (int)bytes;
    }
    pattern_fill(share, bytes, seed_with(1, (uint64_t)rank), 0);
    MPI_Gatherv(share, (int)bytes, MPI_CHAR, all, counts, starts, MPI_CHAR, 0, MPI_COMM_WORLD);
    for (int i = 0; rank == 0 && i < ranks; i++)
        wrong |= pattern_mismatch(all + starts[i], bytes, seed_with(1, (uint64_t)i), 0) != bytes;
    free(share);
    free(all);
    MPI_Finalize();
    return wrong;
}
