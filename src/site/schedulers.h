/* The batch systems. Each is a script that answers questions; docs/schedulers.md lists them. */
#pragma once

#include <glib.h>

typedef struct {
    const char *script;
    const char *name;
    const char *job_variable; /* set inside an allocation */
    const char *client;       /* a program that a login node has */
    const char *launcher;     /* the row that starts ranks here, or NULL for the MPI's own */
    const char *nodes_option; /* of its submit command, to be followed by a count; or NULL */
} Scheduler;

/* The one whose allocation this process is in, or NULL. */
const Scheduler *scheduler_of_allocation(void);
/* One that answers here, or NULL. */
const Scheduler *scheduler_answering(void);
/* One whose commands are installed, with or without a cluster behind them; or NULL. */
const Scheduler *scheduler_installed(void);

/* What the script prints for a question and its NULL-ended arguments; NULL if it fails or does not
 * answer in time. */
char *scheduler_ask(const Scheduler *scheduler, const char *const *question, GError **error);
