#include "support/cores.h"

#include "common/node.h"

#include <sched.h>
#include <stdio.h>
#include <unistd.h>

#define SETS 16

typedef struct {
    cpu_set_t sets[SETS];
} Processors;

/* A launcher may bind us to one core, but its daemon, our parent, has all of the job's. Where the
 * daemon has more, the kernel cuts the wish down to our cpuset. */
static Processors processors_of_job(void)
{
    Processors own = {0}, parents = {0};
    sched_getaffinity(0, sizeof own, own.sets);
    sched_getaffinity(getppid(), sizeof parents, parents.sets);
    CPU_OR_S(sizeof own, own.sets, own.sets, parents.sets);
    sched_setaffinity(0, sizeof own, own.sets);
    sched_getaffinity(0, sizeof own, own.sets);
    return own;
}

uint64_t cores_of_job(void)
{
    Processors usable = processors_of_job(), cores = {0};
    for (size_t processor = 0; processor < (size_t)SETS * CPU_SETSIZE; processor++) {
        if (!CPU_ISSET_S(processor, sizeof usable, usable.sets))
            continue;
        char path[96];
        snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%zu/topology/thread_siblings_list",
                 processor);
        size_t first_sibling = access(path, R_OK) == 0 ? proc_number(path, "") : processor;
        CPU_SET_S(first_sibling, sizeof cores, cores.sets);
    }
    int count = CPU_COUNT_S(sizeof cores, cores.sets);
    return count > 0 ? (uint64_t)count : 1;
}
