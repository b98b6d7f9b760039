#include "support/window.h"

#include <unistd.h>

static struct {
    MPI_Win handle;
    uint64_t bytes, spacing;
    Buffer arena, local;
} state;

static Window region(uint64_t number)
{
    return (Window){.handle = state.handle,
                    .memory = state.arena.data + (number - 1) * state.spacing,
                    .bytes = state.bytes,
                    .margin = MARGIN_BYTES};
}

static void setup(Point *point)
{
    /* A free page between regions keeps a library from merging them. */
    uint64_t page = (uint64_t)getpagesize();
    state.bytes = job.config.size;
    state.spacing = round_up(state.bytes, page) + page;
    buffer_get(&state.arena, point->x * state.spacing);
    buffer_get(&state.local, state.bytes);
    CHECK(MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_WORLD, &state.handle));
    CHECK(MPI_Win_set_errhandler(state.handle, MPI_ERRORS_RETURN));
}

static void call(Point *point)
{
    CHECK(MPI_Win_attach(state.handle, region(point->x).memory, (MPI_Aint)state.bytes));
}

static void verify(Point *point)
{
    Window latest = region(point->x);
    latest.remote_start = exchange_address(latest.memory);
    window_use(&latest, state.local.data, seed_with(point->seed, point->x));
}

static void teardown(Point *point)
{
    for (uint64_t number = point->x; number > 0; number--) {
        Window attached = region(number);
        window_expect_content(&attached, seed_with(point->seed, number));
        CHECK(MPI_Win_detach(state.handle, attached.memory));
        record_tick();
    }
    CHECK(MPI_Win_free(&state.handle));
}

const Body rma_attach_body = {setup, NULL, call, verify, .teardown = teardown};
