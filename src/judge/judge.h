/* Decides what the end of a launch means: which point failed and how, or that none did. Pure. */
#pragma once

#include "explain/catalogue.h"
#include "journal/run.h"
#include "judge/observation.h"
#include "search/search.h"

typedef struct {
    const Series *series; /* with the launch's passes */
    const Attempt *attempt;
    const Catalogue *catalogue;
    const char *mpi_version;
    const Run *run; /* tells whether fewer ranks have started; may be NULL */
} Case;

/* Trials lack their launch's number, and have an x of 0 where there is none. */
typedef struct {
    Ending ending;
    const char *message;
    guint64 x;         /* the last point that the launch began, or else its first */
    Trial step_before; /* a count's last good step */
    Trial failure;
    guint64 ceiling;       /* the series must end below it, for the message's reason; or 0 */
    gboolean cost_a_node;  /* one died under it, or kept a rank that cannot be killed */
    gboolean cannot_start; /* no rank got as far as MPI_Init, so the probe is not the reason */
} Verdict;

/* Whether there is nothing to explain, so that the nodes need no survey. */
gboolean ended_well(const Observation *seen);
Verdict judge(const Case *it, const Observation *seen, const Survey *survey);
