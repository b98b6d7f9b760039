/* A launch while it runs, from its command line to the survey of its nodes. It owns its files,
 * token and deadlines, never blocks, and decides nothing; any number can be under way at once. */
#pragma once

#include "launch/account.h"
#include "launch/census.h"

typedef enum {
    FLIGHT_RUNNING,
    FLIGHT_LAST_WORDS, /* it has failed; the launcher or the ranks may still add to the log */
    FLIGHT_STOPPING,
    FLIGHT_SURVEYING,
    FLIGHT_OVER,
} FlightStage;

typedef struct {
    Orders orders;
    FlightStage stage;
    double started; /* monotonic seconds */
    CommandLine line;
    Account account; /* its owner takes the passes out */

    /* Complete once it is over. */
    Observation seen;
    Survey survey;
    Census *census; /* NULL where the nodes were not surveyed */

    Child *child;
    gboolean gave_way;
    double looked, progressed, stage_end;
} Flight;

/* It keeps a reference to the hosts and points. The series must outlast it. */
Flight *flight_start(const Orders *orders, GError **error);
/* To be called after each children_wait(). Returns whether it is still under way. */
gboolean flight_advance(Flight *flight);
/* If it is overdue in MPI_Finalize and not yet known to hang there, asks its ranks to leave the
 * cores to others, and returns TRUE. That takes a signal, which a template may not pass on. */
gboolean flight_give_way(Flight *flight);
/* Whatever it shows from now on is no finding. */
void flight_stop(Flight *flight, const char *reason);
/* Its command, output and stacks. */
GString *flight_log(const Flight *flight);
/* Only once it is over. Also removes its files. */
void flight_free(Flight *flight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flight, flight_free)
