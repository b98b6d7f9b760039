#ifndef INTERPOSE_H
#define INTERPOSE_H

#include <dlfcn.h>

/* The function of that name which this program's own stands in front of. */
#define NEXT(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

#endif
