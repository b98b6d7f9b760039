/* What this rank has used. */
#ifndef USAGE_H
#define USAGE_H

#include <dlfcn.h>
#include <stdint.h>

/* The function of that name which this program's own stands in front of. */
#define LIBC(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

uint64_t usage_peak_memory(void);
uint64_t usage_pinned_memory(void);
/* The most descriptors in use at once: the least `nofile` that would have done. */
uint64_t usage_peak_descriptors(void);
uint64_t usage_open_descriptors(void);

#endif
