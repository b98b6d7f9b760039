/* The program's own MPI library. Nothing of it is linked, since launchers and shells load this
 * code as well, and Python keeps its MPI out of the global scope. */
#pragma once

#include "call.h"

#include <mpi.h>

// clang-format off
/* All are local: they send nothing, and wait for no other rank. */
#define QUERIES(QUERY)                                                                          \
    QUERY(Get_library_version) QUERY(Query_thread) QUERY(Comm_rank) QUERY(Comm_size)            \
    QUERY(Comm_test_inter) QUERY(Comm_remote_size) QUERY(Comm_group) QUERY(Comm_remote_group)   \
    QUERY(Win_get_group) QUERY(Group_translate_ranks) QUERY(Group_free) QUERY(Type_size_x)      \
    QUERY(Type_get_extent_x) QUERY(Topo_test) QUERY(Cartdim_get) QUERY(Graph_neighbors_count)   \
    QUERY(Dist_graph_neighbors_count) QUERY(Group_size)
// clang-format on

typedef struct {
#define QUERY(name) __typeof__(PMPI_##name) *name; // NOLINT(bugprone-macro-parentheses)
    QUERIES(QUERY)
#undef QUERY
    MPI_Comm world, no_comm;
    MPI_Datatype no_type;
    MPI_Win no_window;
    MPI_Request no_request;
} Library;

extern Library mpi;
/* Rises whenever a handle is freed, and so may come back with another meaning. Never 0. */
extern uint64_t handle_age;

/* The function that the program would have called. It ends the program, as the loader would have,
 * if there is none. */
Function *library_need(const char *symbol);
/* Any loaded library's symbol but our own, or NULL. */
void *library_find(const char *symbol);
/* Fills in `mpi`. False if the program's MPI is not of the kind that this was built for. */
bool library_bind(void);
const char *library_path(void);
/* Of this library. */
const char *own_path(void);
