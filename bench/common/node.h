/* The node that this process runs on. */
#ifndef NODE_H
#define NODE_H

#include <stdint.h>

/* So many cpu_set_t hold the CPUs of any node. */
#define CPU_SETS 16

/* The number after `key` on a line of a /proc or /sys file; 0 if there is none. */
uint64_t proc_number(const char *path, const char *key);

/* Available memory, or the tightest limit of this process's cgroups if that is smaller. */
uint64_t node_available_memory(void);
uint64_t node_oom_kills(void);
/* The CPUs that this process may run on. */
uint64_t node_usable_cores(void);

#endif
