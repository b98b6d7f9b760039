#include "params.h"
#include "support/window.h"

static struct {
    Window *windows;
    uint64_t bytes, spacing;
    Buffer arena, local;
} state;

static void setup(Point *point)
{
    uint64_t size = job.config.size;
    state.bytes = windows_params(&job.config)->pad == PAD_YES ? round_up(size, 16) : size;
    state.spacing = window_takes_memory() ? round_up(state.bytes + MARGIN_BYTES, 64) : 0;
    state.windows = table_renew(state.windows, point->x, sizeof *state.windows);
    buffer_get(&state.arena, point->x * state.spacing);
    buffer_get(&state.local, state.bytes);
}

static char *memory_of(uint64_t number)
{
    return state.arena.data + (number - 1) * state.spacing;
}

static void call(Point *point)
{
    state.windows[point->x - 1] = window_open(memory_of(point->x), state.bytes);
}

static void verify(Point *point)
{
    window_use(&state.windows[point->x - 1], state.local.data, seed_with(point->seed, point->x));
}

static void teardown(Point *point)
{
    for (uint64_t number = point->x; number > 0; number--) {
        window_expect_content(&state.windows[number - 1], seed_with(point->seed, number));
        window_close(&state.windows[number - 1]);
        record_tick();
    }
}

const Body rma_windows_body = {setup, NULL, call, verify, .teardown = teardown};
