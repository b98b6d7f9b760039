/* calls MODE, on 3 ranks: calls of every kind, with legal but awkward arguments. A comment such as
 * "=> count=5" gives the peaks of its line, and "!peers" one that it must not have. */
#include <mpi.h>

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define IGNORE MPI_STATUS_IGNORE
/* What an argument may hold on a rank where it does not matter. */
#define NO_ARRAY ((int *)8)
#define NO_TYPE ((MPI_Datatype)12345)

static int rank, next, previous;
static double a[4096], b[4096];

// clang-format off
static void messages(void)
{
    errno = EDOM;
    MPI_Send(b, 1, MPI_CHAR, MPI_PROC_NULL, 0, WORLD);
    if (errno != EDOM)
        MPI_Abort(WORLD, 9);
    MPI_Request requests[8];
    for (int i = 0; i < 4; i++) {
        MPI_Irecv(a + 8 * i, 8, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, requests + i); // => count=8 bytes=32 requests=7 !tag !peers
        MPI_Isend(b, i, MPI_INT, i % 2 ? next : previous, 100 - i, WORLD, requests + 4 + i); // => count=3 bytes=12 tag=100 peers=2 requests=8
    }
    MPI_Status statuses[8];
    MPI_Waitall(8, requests, statuses);
    MPI_Barrier(WORLD);
    MPI_Send_init(b, 5, MPI_CHAR, MPI_PROC_NULL, 0, WORLD, requests); // => count=5 requests=1 !peers
    MPI_Request_free(requests);
    MPI_Sendrecv(b, 2, MPI_INT, next, 7, a, 9, MPI_INT, previous, 7, WORLD, IGNORE); // => count=9 tag=7 peers=2
}

static void collectives(void)
{
    int counts[] = {1, 2, 3}, starts[] = {0, 10, 20}, below[] = {0, -10, -20}, ones[] = {1, 1, 1};
    int bytes[] = {0, 8, 16}, ring[3] = {0}, root = rank == 0, three = 3, periodic = 1;
    MPI_Datatype types[] = {MPI_DOUBLE, MPI_DOUBLE, MPI_DOUBLE};
    MPI_Request request;
    MPI_Gatherv(root ? MPI_IN_PLACE : b, root ? -1 : rank + 1, MPI_INT, a, root ? counts : NO_ARRAY, root ? starts : NO_ARRAY, root ? MPI_INT : NO_TYPE, 0, WORLD); // => count=3 displacement=20 extent=92 peers=2
    MPI_Scatterv(b + 100, root ? counts : NO_ARRAY, root ? below : NO_ARRAY, root ? MPI_INT : NO_TYPE, a, rank + 1, MPI_INT, 0, WORLD); // => displacement=20
    MPI_Iallgather(b, 4, MPI_INT, a, 4, MPI_INT, WORLD, &request); // => bytes=16 extent=48 requests=1
    MPI_Wait(&request, IGNORE);
    MPI_Alltoallw(b, ones, bytes, types, a, ones, bytes, types, WORLD); // => displacement=16 extent=24 peers=2
    ring[rank] = 2;
    MPI_Alltoallv(b, ring, starts, MPI_INT, a, ring, starts, MPI_INT, WORLD); // => count=2 !peers
    MPI_Reduce_scatter(b, a, counts, MPI_DOUBLE, MPI_SUM, WORLD); // => count=3 extent=48
    MPI_Allreduce(MPI_IN_PLACE, a, 6, MPI_DOUBLE, MPI_SUM, WORLD); // => bytes=48
    MPI_Comm line, half, inter;
    MPI_Cart_create(WORLD, 1, &three, &periodic, 0, &line); // => communicators=1
    MPI_Neighbor_allgatherv(b, 1, MPI_INT, a, ones, starts, MPI_INT, line); // => displacement=10 peers=2
    MPI_Comm_split(WORLD, root, 0, &half);
    MPI_Intercomm_create(half, 0, WORLD, root, 0, &inter);
    MPI_Gather(b, root ? -1 : 5, root ? NO_TYPE : MPI_INT, a, root ? 5 : -1, root ? MPI_INT : NO_TYPE, root ? MPI_ROOT : 0, inter); // => count=5 extent=40
#if MPI_VERSION >= 4
    MPI_Count many[] = {1, 2, 3};
    MPI_Aint far[] = {0, 10, 30};
    MPI_Allgatherv_c(b, rank + 1, MPI_INT, a, many, far, MPI_INT, WORLD); // 4=> count=3 displacement=30
    MPI_Bcast_init(a, 11, MPI_INT, 0, WORLD, MPI_INFO_NULL, &request); // 4=> bytes=44 requests=1
    MPI_Request_free(&request);
#endif
}

static void one_sided(void)
{
    MPI_Win window;
    double *base;
    MPI_Win_allocate(800, 8, MPI_INFO_NULL, WORLD, &base, &window); // => bytes=800 windows=1
    MPI_Win_fence(0, window);
    MPI_Put(b, 3, MPI_DOUBLE, next, 50, 3, MPI_DOUBLE, window); // => bytes=24 offset=400 peers=1
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
    MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &window);
    for (int i = 0; i < 4; i++) {
        MPI_Win_attach(window, a + 1024 * i, 16); // => bytes=16 regions=3
        if (i == 0)
            MPI_Win_detach(window, a);
    }
    MPI_Win_free(&window);
}

static void files(void)
{
    MPI_File file;
    MPI_Datatype vector;
    MPI_Type_vector(4, 2, 10, MPI_INT, &vector); // => count=4 displacement=10 bytes=32 extent=128 datatypes=1
    MPI_Type_commit(&vector);
    MPI_File_open(WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file); // => !communicators
    MPI_File_write_at_all(file, 100 * rank, b, 10, MPI_INT, IGNORE); // => bytes=40 offset=200 file_size=240
    MPI_File_set_view(file, 1000, MPI_INT, vector, "native", MPI_INFO_NULL); // => !datatypes
    MPI_File_seek(file, 8, MPI_SEEK_SET);
    for (int i = 0; i < 2; i++)
        MPI_File_write(file, b, 8, MPI_INT, IGNORE); // => offset=64 file_size=1384
    MPI_File_close(&file);
    MPI_Type_free(&vector);
}

static int free_inner(MPI_Comm outer, int key, void *inner, void *state)
{
    (void)outer, (void)key, (void)state;
    return MPI_Comm_free(inner);
}

/* As PETSc and mpi4py do. */
static void free_in_callback(void)
{
    int key;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, free_inner, &key, NULL);
    MPI_Comm outer, inner[5];
    for (int i = 0; i < 5; i++) {
        MPI_Comm_dup(WORLD, &outer);
        MPI_Comm_dup(WORLD, inner + i); // => communicators=1
        MPI_Comm_set_attr(outer, key, inner + i);
        MPI_Comm_free(&outer);
    }
}

static void *churn(void *unused)
{
    static _Thread_local MPI_Datatype types[1000];
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < 1000; i++)
            MPI_Type_contiguous(i + 1, MPI_INT, types + i); // THREADS
        for (int i = 0; i < 1000; i++)
            MPI_Type_free(types + i);
    }
    return unused;
}

static void empty_blocks_and_strides(void)
{
    int third[] = {0, 0, 1}, fourth[] = {0, 0, 0, 1}, ends[] = {1, 0, 0, 1};
    int negative[] = {0, 1750000000, (int)3500000000U}, unset[] = {0, 0x3ff00000, (int)0xa0000000U, 5};
    int around[] = {0, 1500000000, (int)3000000000U, (int)4500000000U}, zeros[] = {1750000000, 0, 0, (int)3500000000U};
    MPI_Datatype type;
    MPI_Type_indexed(3, third, negative, MPI_CHAR, &type); // => displacement=3500000000
    MPI_Type_indexed(4, fourth, around, MPI_CHAR, &type); // => displacement=4500000000
    MPI_Type_indexed(4, ends, zeros, MPI_CHAR, &type); // => displacement=3500000000
    MPI_Type_indexed(4, ends, unset, MPI_CHAR, &type); // => displacement=5
    MPI_Type_vector(2, 1, (int)3000000000U, MPI_CHAR, &type); // => displacement=3000000000
    MPI_Type_vector(2, 1, -10, MPI_CHAR, &type); // => displacement=10
}

/* A set-up, 20 steps, and a longer phase of other calls. */
static void phases(void)
{
    MPI_Comm comm;
    for (int i = 0; i < 6; i++)
        MPI_Comm_dup(WORLD, &comm); // SET_UP
    for (int step = 0; step < 20; step++) {
        MPI_Send(b, 1000 + 100 * step, MPI_CHAR, MPI_PROC_NULL, 0, WORLD); // RISES
        MPI_Send(b, 1000 + step * 9 % 20, MPI_CHAR, MPI_PROC_NULL, 0, WORLD); // VARIES
        MPI_Send(b, step < 8 ? 1000 + step : 1000, MPI_CHAR, MPI_PROC_NULL, 0, WORLD); // SETTLES
        MPI_Comm_dup(WORLD, &comm); // LEAKS
    }
    for (int i = 0; i < 1000; i++)
        MPI_Barrier(WORLD);
}

/* The fourth block has wrapped all the way to a small displacement. */
static void wrap(void)
{
    int ones[] = {1, 1, 1, 1}, starts[] = {0, 1500000000, (int)3000000000U, (int)4500000000U};
    MPI_Datatype type;
    MPI_Type_indexed(4, ones, starts, MPI_CHAR, &type); // WRAP
    raise(SIGSEGV);
}
// clang-format on

static void hang(void)
{
    MPI_Barrier(WORLD);
    printf("%d\n", (int)getpid());
    fflush(stdout);
    if (rank == 0)
        pause();
    MPI_Recv(a, 1, MPI_INT, 0, 0, WORLD, IGNORE); // HANG
}

int main(int argc, char **argv)
{
    int threads = strcmp(argv[1], "threads") == 0, level;
    MPI_Init_thread(&argc, &argv, threads ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &level);
    MPI_Comm_rank(WORLD, &rank);
    next = (rank + 1) % 3;
    previous = (rank + 2) % 3;
    if (threads) {
        pthread_t others[4];
        for (int i = 0; i < 4; i++)
            pthread_create(&others[i], NULL, churn, NULL);
        for (int i = 0; i < 4; i++)
            pthread_join(others[i], NULL);
    } else if (strcmp(argv[1], "hang") == 0) {
        hang();
    } else if (strcmp(argv[1], "wrap") == 0) {
        wrap();
    } else if (strcmp(argv[1], "phases") == 0) {
        phases();
    } else {
        messages();
        collectives();
        one_sided();
        files();
        free_in_callback();
        empty_blocks_and_strides();
    }
    MPI_Finalize();
    return 0;
}
