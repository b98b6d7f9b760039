/* A PMPI shim that makes MPI_Gatherv fail from a size on. The variables:
 *   FAULT        error, segfault, exit, kill, hang, byte, swap, noop, hold, slow, slower,
 *                finalize, init
 *   FAULT_WHILE  for hold: a file; the call waits as long as it exists
 *   FAULT_FROM   the first failing size in bytes a rank (for init: ranks)
 *   FAULT_BELOW  the first size that passes again
 *   FAULT_ONE_IN fail only at random, once in so many calls */
#include <mpi.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static bool fault_is(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

static long long variable(const char *name, long long fallback)
{
    const char *text = getenv(name);
    return text ? strtoll(text, NULL, 10) : fallback;
}

/* Rank 0 draws for all, and differently in every launch. */
static bool strikes(long long bytes, MPI_Comm comm)
{
    if (bytes < variable("FAULT_FROM", 0) || bytes >= variable("FAULT_BELOW", bytes + 1))
        return false;
    if (!getenv("FAULT_ONE_IN"))
        return true;
    static unsigned seed;
    if (!seed)
        seed = (unsigned)getpid() ^ (unsigned)time(NULL);
    int drawn = rand_r(&seed) / 16 % variable("FAULT_ONE_IN", 1) == 0;
    PMPI_Bcast(&drawn, 1, MPI_INT, 0, comm);
    return drawn;
}

static void swap_blocks(char *first, char *second, long long bytes)
{
    for (long long i = 0; i < bytes; i++) {
        char kept = first[i];
        first[i] = second[i];
        second[i] = kept;
    }
}

static void misbehave_on_one_rank(void)
{
    if (fault_is("segfault"))
        raise(SIGSEGV);
    if (fault_is("kill"))
        raise(SIGKILL);
    if (fault_is("exit"))
        exit(0);
    while (fault_is("hang"))
        pause();
    const char *held_by = getenv("FAULT_WHILE");
    while (fault_is("hold") && held_by && access(held_by, F_OK) == 0)
        usleep(10000);
    if (fault_is("slow"))
        usleep(1500000);
}

int MPI_Gatherv(const void *share, int count, MPI_Datatype type, void *array, const int counts[],
                const int starts[], MPI_Datatype array_type, int root, MPI_Comm comm)
{
    double start = PMPI_Wtime();
    bool slows = fault_is("slower");
    int size, rank;
    PMPI_Type_size(type, &size);
    PMPI_Comm_rank(comm, &rank);
    long long bytes = (long long)count * size;
    bool fails = strikes(bytes, comm);
    if (fails && (fault_is("error") || fault_is("noop")))
        return fault_is("error") ? MPI_ERR_OTHER : MPI_SUCCESS;
    if (fails && rank == 1 && !slows)
        misbehave_on_one_rank();

    int code = PMPI_Gatherv(share, count, type, array, counts, starts, array_type, root, comm);
    double end = start + 1.5 * (PMPI_Wtime() - start);
    while (fails && slows && PMPI_Wtime() < end)
        continue;
    if (fails && rank == root && fault_is("byte"))
        ((char *)array)[bytes + bytes * 2 / 3] ^= 4;
    if (fails && rank == root && fault_is("swap"))
        swap_blocks(array, (char *)array + bytes, bytes);
    return code;
}

int MPI_Init_thread(int *argc, char ***argv, int wanted, int *provided)
{
    if (fault_is("init") && variable("PMI_SIZE", 0) >= variable("FAULT_FROM", 0))
        abort();
    return PMPI_Init_thread(argc, argv, wanted, provided);
}

int MPI_Finalize(void)
{
    if (fault_is("finalize"))
        abort();
    return PMPI_Finalize();
}
