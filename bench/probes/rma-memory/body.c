#include "support/window.h"

static struct {
    Window window;
    Buffer memory, local;
} state;

static void setup(Point *point)
{
    buffer_get(&state.local, point->x);
    char *memory = window_takes_memory() ? buffer_get(&state.memory, point->x) : NULL;
    state.window = window_open(memory, point->x);
}

static void prepare(Point *point)
{
    window_prepare(&state.window, state.local.data, point->seed);
}

static void call(Point *point)
{
    (void)point;
    window_put(&state.window, state.local.data);
}

static void verify(Point *point)
{
    window_verify(&state.window, state.local.data, point->seed);
    harness_barrier(); /* the peer's get must be over before the window is spoiled again */
}

static void teardown(Point *point)
{
    (void)point;
    window_close(&state.window);
}

const Body rma_memory_body = {setup, prepare, call, verify, .teardown = teardown};
