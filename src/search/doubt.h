/* A value that has both passed and failed is tried again and again in fresh launches of its own.
 * This reads those retries. */
#pragma once

#include "search/trial.h"

typedef enum {
    DOUBT_OPEN,         /* more are needed */
    DOUBT_ONE_OFF,      /* they pass */
    DOUBT_LEAK,         /* they fail, but always after the same number of good calls */
    DOUBT_ALWAYS_FAILS, /* at their first call */
    DOUBT_CAME_BACK,
} Doubt;

/* `trials` are those of one value, in any role. */
Doubt doubt_resolve(Growth growth, const Trial *const *trials, guint count);
