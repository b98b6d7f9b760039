/* Where the ranks run: an allocation, the nodes of a host file, or this machine alone. */
#pragma once

#include "plan/layouts.h"
#include "site/schedulers.h"

typedef struct {
    const Scheduler *scheduler; /* whose allocation this is, or NULL */
    GPtrArray *hosts;           /* interned names; empty on a lone machine */
    guint64 slots;              /* a node's, where the allocation or host file says; else 0 */
    gint64 end;                 /* of the allocation, in monotonic microseconds; or 0 */

    /* This machine's, until a survey of the nodes replaces them with the least of theirs. */
    guint64 cores, available_memory;
    /* From that survey alone. */
    gboolean has_rdma;
    guint64 queue_pair_cap; /* of the smallest RDMA device; 0 where unknown */
} Site;

Site *site_detect(const Request *request, GError **error);
void site_free(Site *site);

gboolean site_is_lone(const Site *site);
/* False only if the scheduler says that it has ended; one that does not answer says nothing. */
gboolean site_allocation_lasts(const Site *site);

/* What a plan may use. `scratch` is the folder for data files, which need not exist yet. */
Machine site_machine(const Site *site, const Request *request, const char *scratch);
/* Renews its cores and memory, after a survey. */
void site_size_machine(const Site *site, const Request *request, Machine *machine);

/* Why nodes cannot be emulated here, or NULL. It tries. */
const char *emulation_obstacle(void);
/* The words that run a command among so many emulated nodes. */
void emulation_add_words(GPtrArray *argv, guint64 nodes);
