/* This node's RDMA devices. Nothing here forks, which is unsafe beside registered memory. */
#ifndef VERBS_H
#define VERBS_H

#include <stdbool.h>
#include <stdint.h>

bool verbs_present(void);

/* In use on the busiest device, by all processes and the kernel; 0 without a device. */
uint64_t verbs_queue_pairs(void);

/* The most that the smallest device allows; 0 where that is unknown. It opens the devices, so it is
 * for a survey and not for a rank. */
uint64_t verbs_queue_pair_cap(void);

#endif
