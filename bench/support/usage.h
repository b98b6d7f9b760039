/* What this rank has used, and what it notes for clean-up. */
#ifndef USAGE_H
#define USAGE_H

#include <stdint.h>

uint64_t usage_peak_memory(void);
uint64_t usage_pinned_memory(void);
/* The most descriptors in use at once: the least `nofile` that would have done. */
uint64_t usage_peak_descriptors(void);
uint64_t usage_open_descriptors(void);
/* On this node's busiest RDMA device, by all processes. It starts a program. */
uint64_t usage_queue_pairs(void);

/* The token under which this process notes its shared-memory files. */
const char *usage_segment_token(void);

#endif
