/* A PMPI shim that makes MPI_Gatherv fail from a size on. The variables:
 *   FAULT        error, segfault, exit, kill, hang, byte, swap, noop, hold, slow, slower, no-space,
 *                finalize, finalize-hang (in every other launch), finalize-hang-across (nodes),
 *                finalize-slow, init; or windows and slow-windows, for
 * MPI_Win_create FAULT_WHILE  for hold: a file; the call waits as long as it exists FAULT_FROM the
 * first failing size in bytes a rank (for init: ranks; for windows: a count) FAULT_BELOW  the first
 * size that passes again FAULT_ONE_IN fail only at random, once in so many calls FAULT_AFTER  fail
 * only after so many calls in one launch FAULT_HOST   fail only on the node of that name Beside any
 * of those, one failure that never comes back: GLITCH       segfault or byte, at GLITCH_AT bytes;
 * init; or window, at number GLITCH_AT GLITCH_FILE  made when it has struck */
#include <fcntl.h>
#include <mpi.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool variable_is(const char *name, const char *value)
{
    const char *text = getenv(name);
    return text && strcmp(text, value) == 0;
}

static bool fault_is(const char *name)
{
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    return variable_is("FAULT", name) && (!getenv("FAULT_HOST") || variable_is("FAULT_HOST", host));
}

static long long variable(const char *name, long long fallback)
{
    const char *text = getenv(name);
    return text ? strtoll(text, NULL, 10) : fallback;
}

static bool glitches(const char *kind, long long at)
{
    const char *file = getenv("GLITCH_FILE");
    return variable_is("GLITCH", kind) && at == variable("GLITCH_AT", 0) && file &&
           close(open(file, O_CREAT | O_EXCL | O_WRONLY, 0600)) == 0;
}

/* The launch's number, from "token=SESSION-NUMBERx" on the command line. */
static unsigned launch_number(void)
{
    char words[4096] = "";
    FILE *file = fopen("/proc/self/cmdline", "r");
    size_t length = file ? fread(words, 1, sizeof words - 1, file) : 0;
    if (file)
        fclose(file);
    const char *token = memmem(words, length, "token=", 6);
    const char *number = token ? strchr(token, '-') : NULL;
    return number ? (unsigned)strtoul(number + 1, NULL, 10) : 0;
}

/* All ranks draw alike, differently in each launch, and the same in each run. */
static bool strikes(long long bytes)
{
    static long long calls;
    static unsigned seed;
    if (calls++ == 0)
        seed = launch_number() * 2654435761U;
    return calls > variable("FAULT_AFTER", 0) && bytes >= variable("FAULT_FROM", 0) &&
           bytes < variable("FAULT_BELOW", bytes + 1) &&
           rand_r(&seed) / 16 % variable("FAULT_ONE_IN", 1) == 0;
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
    if (fault_is("no-space")) {
        fputs("shmget(size=4096) failed: No space left on device\nwrite: No space left on device\n",
              stderr);
        abort();
    }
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
    bool fails = strikes(bytes);
    if (rank == 1 && glitches("segfault", bytes))
        raise(SIGSEGV);
    if (fails && (fault_is("error") || fault_is("noop")))
        return fault_is("error") ? MPI_ERR_OTHER : MPI_SUCCESS;
    if (fails && (rank == 1 || getenv("FAULT_HOST")) && !slows)
        misbehave_on_one_rank();

    int code = PMPI_Gatherv(share, count, type, array, counts, starts, array_type, root, comm);
    double end = start + 1.5 * (PMPI_Wtime() - start);
    while (fails && slows && PMPI_Wtime() < end)
        continue;
    if (rank == root && ((fails && fault_is("byte")) || glitches("byte", bytes)))
        ((char *)array)[bytes + bytes * 2 / 3] ^= 4;
    if (fails && rank == root && fault_is("swap"))
        swap_blocks(array, (char *)array + bytes, bytes);
    return code;
}

static long long live_windows;

int MPI_Win_create(void *base, MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, MPI_Win *win)
{
    if (glitches("window", ++live_windows))
        raise(SIGSEGV);
    if (fault_is("slow-windows"))
        usleep(100000);
    if (fault_is("windows") && live_windows >= variable("FAULT_FROM", 0))
        return MPI_ERR_OTHER;
    return PMPI_Win_create(base, size, unit, info, comm, win);
}

int MPI_Win_free(MPI_Win *win)
{
    live_windows--;
    return PMPI_Win_free(win);
}

int MPI_Init_thread(int *argc, char ***argv, int wanted, int *provided)
{
    if (glitches("init", 0) ||
        (fault_is("init") && variable("PMI_SIZE", 0) >= variable("FAULT_FROM", 0)))
        abort();
    return PMPI_Init_thread(argc, argv, wanted, provided);
}

int MPI_Finalize(void)
{
    if (fault_is("finalize"))
        abort();
    while (fault_is("finalize-hang") && launch_number() % 2 == 1)
        pause();
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    while (fault_is("finalize-hang-across") && strncmp(host, "node", 4) == 0)
        continue; /* MPICH spins there too */
    if (fault_is("finalize-slow"))
        sleep(2);
    return PMPI_Finalize();
}
