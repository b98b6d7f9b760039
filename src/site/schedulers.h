/* The batch systems, a table row each. The commands are for /bin/sh. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    const char *job_variable; /* set inside an allocation */
    const char *hosts;        /* prints the allocation's nodes, as a host file would list them */
    const char *seconds_left; /* prints a number, or nothing without a limit */
    const char *alive;        /* succeeds while the allocation lasts; NULL if it cannot be asked */
    const char *launcher;     /* the row that starts ranks here, if not the MPI's own */
    const char *client;       /* a program that a login node has */
    const char *answers;      /* succeeds if there is a cluster behind that program */
    const char *directives;   /* of a batch script, with {nodes}, {minutes} and {clock} */
    const char *submit;       /* takes --submit-arg's words as "$@" and the script as $script */
} Scheduler;

/* Ended by a NULL name. */
extern const Scheduler schedulers[];

/* The one whose allocation this process is in, or NULL. */
const Scheduler *scheduler_of_allocation(void);
/* One that answers here, or NULL. */
const Scheduler *scheduler_answering(void);
