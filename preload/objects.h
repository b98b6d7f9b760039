/* The communicators, windows, datatypes, regions and requests that are alive. */
#pragma once

#include "library.h"

/* Before the object that `handle` points to is freed: after that, another thread may get it. */
void objects_forget(PeakKind kind, const void *handle);
void objects_add_request(CallSite *site);
/* This rank's displacement unit; 0 for a dynamic window, whose displacements are addresses. */
uint64_t objects_window_unit(MPI_Win window);
