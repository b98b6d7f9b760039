/* Which line of the program a call comes from.
 *
 * Unwinding the stack takes microseconds. So each way to a call is unwound once, and kept as a
 * chain of return addresses, each with the place on the stack where the next one lies. */
#pragma once

#include "call.h"
#include "python.h"

typedef struct {
    const void *inner; /* the Path one frame nearer to the call, or the call's Entry */
    Word address;
    CallSite *site; /* where it ends; NULL there if MPI itself has made the call */
    Word outside;   /* the first return address outside MPI and its bindings, or 0 */
    int32_t next;   /* words from the arguments to the next return address */
    bool ends, in_python;
} Path;

/* The path's end. */
Path *origin_find(Entry *entry, const Word *words, Word from);
/* For a path that ends in Python. */
CallSite *origin_python_site(Entry *entry, Path *path, const PythonLine *line);
