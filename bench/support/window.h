/* RMA windows of the launch's `flavor`. */
#ifndef WINDOW_H
#define WINDOW_H

#include "support/body.h"

typedef struct {
    MPI_Win handle;
    char *memory;
    uint64_t bytes;
    uint64_t margin;       /* checked bytes after it; none where the library has allocated it */
    MPI_Aint remote_start; /* the displacement of next_rank()'s memory */
} Window;

/* Whether the probe supplies the memory, not the library. */
bool window_takes_memory(void);
/* Collective. `memory` is used only if window_takes_memory(), and has a margin after it. */
Window window_open(char *memory, uint64_t bytes);
void window_close(Window *window);

/* Collective: tells previous_rank() where `memory` lies, and returns next_rank()'s answer. */
MPI_Aint exchange_address(const void *memory);

/* Collective steps of a checked use. Each rank puts its own data to next_rank() and gets it back;
 * `local` has room for the window's bytes. */
void window_prepare(const Window *window, char *local, uint64_t seed);
void window_put(const Window *window, char *local);
void window_verify(const Window *window, char *local, uint64_t seed);
/* All three. */
void window_use(const Window *window, char *local, uint64_t seed);
/* That the window still holds what was put, and its margin nothing. */
void window_expect_content(const Window *window, uint64_t seed);

#endif
