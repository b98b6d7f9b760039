#include "support/window.h"

#define TRANSFER_MAX_BYTES GIB

bool window_takes_memory(void)
{
    return job.config.flavor == FLAVOR_CREATE || job.config.flavor == FLAVOR_DYNAMIC;
}

MPI_Aint exchange_address(const void *memory)
{
    MPI_Aint own, remote;
    CHECK(MPI_Get_address(memory, &own));
    CHECK(PMPI_Sendrecv(&own, 1, MPI_AINT, previous_rank(), 0, &remote, 1, MPI_AINT, next_rank(), 0,
                        MPI_COMM_WORLD, MPI_STATUS_IGNORE));
    return remote;
}

Window window_open(char *memory, uint64_t bytes)
{
    Window window = {
        .memory = memory, .bytes = bytes, .margin = window_takes_memory() ? MARGIN_BYTES : 0};
    MPI_Aint size = (MPI_Aint)bytes;
    MPI_Comm world = MPI_COMM_WORLD;
    if (job.config.flavor == FLAVOR_CREATE)
        CHECK(MPI_Win_create(memory, size, 1, MPI_INFO_NULL, world, &window.handle));
    else if (job.config.flavor == FLAVOR_ALLOCATE)
        CHECK(MPI_Win_allocate(size, 1, MPI_INFO_NULL, world, &window.memory, &window.handle));
    else if (job.config.flavor == FLAVOR_SHARED)
        CHECK(
            MPI_Win_allocate_shared(size, 1, MPI_INFO_NULL, world, &window.memory, &window.handle));
    else
        CHECK(MPI_Win_create_dynamic(MPI_INFO_NULL, world, &window.handle));
    CHECK(MPI_Win_set_errhandler(window.handle, MPI_ERRORS_RETURN));
    if (job.config.flavor == FLAVOR_DYNAMIC) {
        CHECK(MPI_Win_attach(window.handle, memory, size));
        window.remote_start = exchange_address(memory);
    }
    return window;
}

void window_close(Window *window)
{
    if (job.config.flavor == FLAVOR_DYNAMIC)
        CHECK(MPI_Win_detach(window->handle, window->memory));
    CHECK(MPI_Win_free(&window->handle));
}

/* Moves the bytes from `at` to `end`. */
static void transfer(const Window *window, char *local, uint64_t at, uint64_t end, bool put)
{
    CHECK(MPI_Win_fence(0, window->handle));
    for (; at < end; at += TRANSFER_MAX_BYTES) {
        int count = as_int(smaller(TRANSFER_MAX_BYTES, end - at));
        MPI_Aint remote = window->remote_start + (MPI_Aint)at;
        if (put)
            CHECK(MPI_Put(local + at, count, MPI_BYTE, next_rank(), remote, count, MPI_BYTE,
                          window->handle));
        else
            CHECK(MPI_Get(local + at, count, MPI_BYTE, next_rank(), remote, count, MPI_BYTE,
                          window->handle));
    }
    CHECK(MPI_Win_fence(MPI_MODE_NOSUCCEED, window->handle));
}

void window_prepare(const Window *window, char *local, uint64_t seed)
{
    spoil(window->memory, window->bytes + window->margin);
    pattern_fill(local, window->bytes, seed_with(seed, (uint64_t)job.rank), 0);
}

void window_put(const Window *window, char *local)
{
    transfer(window, local, 0, window->bytes, true);
}

void window_expect_content(const Window *window, uint64_t seed)
{
    expect_pattern(window->memory, window->bytes, seed_with(seed, (uint64_t)previous_rank()), 0,
                   "the window after a put and a get");
    expect_spoiled(window->memory + window->bytes, window->margin, "the margin after a window");
}

/* What follows a window that the library has allocated is not ours to look at. So a second, short
 * put stops before the end, and the rest of the window serves as its margin. */
static void put_short_of_the_end(const Window *window, char *local, uint64_t seed)
{
    uint64_t part = smaller(window->bytes / 2, MARGIN_BYTES), end = window->bytes - part;
    spoil(window->memory + end, part);
    transfer(window, local, end - part, end, true);
    expect_spoiled(window->memory + end, part, "the margin after a put");
    pattern_fill(window->memory + end, part, seed_with(seed, (uint64_t)previous_rank()), end);
}

void window_verify(const Window *window, char *local, uint64_t seed)
{
    expect_pattern(local, window->bytes, seed_with(seed, (uint64_t)job.rank), 0, "the send buffer");
    spoil(local, window->bytes + MARGIN_BYTES);
    transfer(window, local, 0, window->bytes, false);
    /* Only now, so that one pass shows what either call has done to the window. */
    window_expect_content(window, seed);
    expect_pattern(local, window->bytes, seed_with(seed, (uint64_t)job.rank), 0, "a get's result");
    expect_spoiled(local + window->bytes, MARGIN_BYTES, "the margin after a get's result");
    if (window->margin == 0)
        put_short_of_the_end(window, local, seed);
}

void window_use(const Window *window, char *local, uint64_t seed)
{
    window_prepare(window, local, seed);
    window_put(window, local);
    window_verify(window, local, seed);
}
