/* The distinct ranks that each call site, and the whole rank, talks to. */
#pragma once

#include "library.h"

/* A negative rank, such as MPI_ANY_SOURCE, is no peer. */
void peers_add(CallSite *site, MPI_Comm comm, int rank);
void peers_add_target(CallSite *site, MPI_Win window, int rank);
/* For peers whose number alone is known. */
void peers_at_least(CallSite *site, int count);
