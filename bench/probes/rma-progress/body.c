/* Rank 0 is the origin. Nothing touches a window before the call under test: an earlier fence or
 * small put is enough to hide a stall. */
#include "support/window.h"

#include <string.h>

#define COMPUTE_SECONDS 0.025

static struct {
    Window *windows;
    uint64_t count, bytes, spacing;
    int target;
    bool reads;
    Buffer arena, local;
    MPI_Win flag;
    long round; /* the flag's value once this call is over */
} state;

static bool is(const char *key, const char *value)
{
    return param_is(&job.config, key, value);
}

static void setup(Point *point)
{
    state.count = is("grow", "windows") ? point->x : 1;
    state.bytes = is("grow", "windows") ? param_number(&job.config, "size", 0) : point->x;
    state.spacing = round_up(state.bytes + MARGIN_BYTES, 64);
    state.reads = is("op", "get") || is("op", "rget");
    state.target = is("target", "self") ? 0 : job.config.nodes > 1 ? as_int(job.config.ppn) : 1;
    state.windows = table_renew(state.windows, state.count, sizeof *state.windows);
    buffer_get(&state.arena, window_takes_memory() ? state.count * state.spacing : 0);
    buffer_get(&state.local, job.rank == 0 ? state.count * state.spacing : 0);
    for (uint64_t i = 0; i < state.count; i++) {
        Window *window = &state.windows[i];
        *window = window_open(state.arena.data + (window_takes_memory() ? i * state.spacing : 0),
                              state.spacing);
        if (is("target", "self") && is("flavor", "dynamic"))
            CHECK(MPI_Get_address(window->memory, &window->remote_start));
        record_tick();
    }
    if (is("target", "poll")) {
        long *flag;
        CHECK(MPI_Win_allocate(16, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &flag, &state.flag));
        CHECK(MPI_Win_set_errhandler(state.flag, MPI_ERRORS_RETURN));
        *flag = state.round = 0;
    }
}

static char *local_of(uint64_t i)
{
    return state.local.data + i * state.spacing;
}

static void prepare(Point *point)
{
    state.round++;
    int sender = state.reads ? state.target : 0, receiver = state.reads ? 0 : state.target;
    for (uint64_t i = 0; i < state.count; i++) {
        char *remote = state.windows[i].memory;
        if (job.rank == sender)
            pattern_fill(state.reads ? remote : local_of(i), state.bytes, seed_with(point->seed, i),
                         0);
        if (job.rank == receiver)
            spoil(state.reads ? local_of(i) : remote, state.spacing);
        if (job.rank == receiver && is("op", "accumulate"))
            memset(remote, 0, state.bytes);
    }
}

static void transfer(const Window *window, char *local)
{
    int count = as_int(state.bytes), target = state.target;
    MPI_Datatype type = MPI_UNSIGNED_CHAR;
    MPI_Aint at = window->remote_start;
    MPI_Request request;
    if (is("op", "put")) {
        CHECK(MPI_Put(local, count, type, target, at, count, type, window->handle));
    } else if (is("op", "get")) {
        CHECK(MPI_Get(local, count, type, target, at, count, type, window->handle));
    } else if (is("op", "accumulate")) {
        CHECK(MPI_Accumulate(local, count, type, target, at, count, type, MPI_SUM, window->handle));
    } else {
        CHECK(MPI_Rget(local, count, type, target, at, count, type, window->handle, &request));
        CHECK(MPI_Wait(&request, MPI_STATUS_IGNORE));
    }
}

static void fence_all(int assertion)
{
    for (uint64_t i = 0; is("sync", "fence") && i < state.count; i++)
        CHECK(MPI_Win_fence(assertion, state.windows[i].handle));
}

static void act_as_origin(void)
{
    for (uint64_t i = 0; i < state.count; i++) {
        MPI_Win handle = state.windows[i].handle;
        if (is("sync", "lock_all"))
            CHECK(MPI_Win_lock_all(0, handle));
        else if (is("sync", "lock"))
            CHECK(MPI_Win_lock(MPI_LOCK_SHARED, state.target, 0, handle));
        transfer(&state.windows[i], local_of(i));
        if (is("sync", "lock_all"))
            CHECK(MPI_Win_flush(state.target, handle));
    }
    for (uint64_t i = 0; i < state.count; i++) {
        if (is("sync", "lock_all"))
            CHECK(MPI_Win_unlock_all(state.windows[i].handle));
        else if (is("sync", "lock"))
            CHECK(MPI_Win_unlock(state.target, state.windows[i].handle));
    }
}

static void raise_flag(void)
{
    CHECK(MPI_Win_lock(MPI_LOCK_EXCLUSIVE, state.target, 0, state.flag));
    CHECK(MPI_Put(&state.round, 1, MPI_LONG, state.target, 0, 1, MPI_LONG, state.flag));
    CHECK(MPI_Win_unlock(state.target, state.flag));
}

static void act_as_target(void)
{
    for (double start = now(); is("target", "compute") && now() - start < COMPUTE_SECONDS;)
        continue;
    for (long seen = 0; is("target", "poll") && seen != state.round;) {
        CHECK(MPI_Win_lock(MPI_LOCK_SHARED, job.rank, 0, state.flag));
        CHECK(MPI_Get(&seen, 1, MPI_LONG, job.rank, 0, 1, MPI_LONG, state.flag));
        CHECK(MPI_Win_unlock(job.rank, state.flag));
        /* A pause outside MPI, or this loop could keep the origin from ever getting the lock. */
        for (double start = now(); now() - start < 20e-6;)
            continue;
    }
}

static void call(Point *point)
{
    double start = now();
    fence_all(0);
    if (job.rank == 0)
        act_as_origin();
    else if (job.rank == state.target)
        act_as_target();
    fence_all(MPI_MODE_NOSUCCEED);
    point->seconds = job.rank == 0 ? now() - start : 0;
    if (job.rank == 0 && is("target", "poll"))
        raise_flag();
    CHECK(MPI_Barrier(MPI_COMM_WORLD));
}

static void verify(Point *point)
{
    if (is("target", "compute") && state.bytes * state.count <= 64 * KIB && !job.crowded &&
        point->seconds > 0.9 * COMPUTE_SECONDS)
        record("note the call waits until the target enters MPI again, which MPI allows");
    for (uint64_t i = 0; job.rank == (state.reads ? 0 : state.target) && i < state.count; i++) {
        /* The lock brings the window's private copy up to date. */
        MPI_Win handle = state.windows[i].handle;
        bool locks = !state.reads && !is("sync", "fence");
        if (locks)
            CHECK(MPI_Win_lock(MPI_LOCK_SHARED, job.rank, 0, handle));
        const char *data = state.reads ? local_of(i) : state.windows[i].memory;
        expect_pattern(data, state.bytes, seed_with(point->seed, i), 0, "the data moved");
        expect_spoiled(data + state.bytes, MARGIN_BYTES, "the margin after the data");
        if (locks)
            CHECK(MPI_Win_unlock(job.rank, handle));
    }
}

static void teardown(Point *point)
{
    (void)point;
    if (is("target", "poll"))
        CHECK(MPI_Win_free(&state.flag));
    for (uint64_t i = 0; i < state.count; i++) {
        window_close(&state.windows[i]);
        record_tick();
    }
}

const Body rma_progress_body = {setup, prepare, call, verify, .teardown = teardown};
