#include "common/protocol.h"

#include <stddef.h>

const char *const outcome_names[] = {"ok", "error", "crash", "hang", "wrong", "oom", NULL};

const char *const phase_names[] = {"launch", "init",     "setup",    "operation",
                                   "verify", "teardown", "finalize", NULL};
