/* Where ranks outnumber cores, one that spins for a message holds its core for a whole time slice,
 * while the sender waits for one. MPICH over UCX has no setting against that, so the program
 * stands in front of the function that it spins on. */
#include "support/job.h"
#include "support/usage.h"

#include <sched.h>

/* A poll takes well under a microsecond, and MPICH looks at its own queues in between. */
#define POLLS_BEFORE_YIELD 32

unsigned ucp_worker_progress(void *worker)
{
    static __typeof__(&ucp_worker_progress) next;
    static _Thread_local unsigned empty_polls;
    if (!next)
        next = LIBC(ucp_worker_progress);
    unsigned events = next(worker);
    if (job.crowded && !events && ++empty_polls % POLLS_BEFORE_YIELD == 0)
        sched_yield();
    return events;
}
