/* A PMPI shim for ROMIO before MPICH 3.2.1: with the nfs: prefix and a view of separate blocks, it
 * cut each displacement in memory to an int. */
#include <mpi.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool on_nfs, view_has_gaps;

int MPI_File_open(MPI_Comm comm, const char *name, int mode, MPI_Info info, MPI_File *file)
{
    on_nfs = strncmp(name, "nfs:", 4) == 0;
    return PMPI_File_open(comm, name, mode, info, file);
}

int MPI_File_set_view(MPI_File file, MPI_Offset start, MPI_Datatype etype, MPI_Datatype filetype,
                      const char *representation, MPI_Info info)
{
    MPI_Count size, lower, extent;
    PMPI_Type_size_x(filetype, &size);
    PMPI_Type_get_true_extent_x(filetype, &lower, &extent);
    view_has_gaps = size < extent;
    return PMPI_File_set_view(file, start, etype, filetype, representation, info);
}

/* Touches each block where the old code took it to be. */
static void follow_cut_displacements(const void *buffer, MPI_Datatype type)
{
    int integers, addresses, types, combiner;
    PMPI_Type_get_envelope(type, &integers, &addresses, &types, &combiner);
    if (!on_nfs || !view_has_gaps || combiner != MPI_COMBINER_HINDEXED)
        return;
    int *lengths = calloc((size_t)integers, sizeof *lengths);
    MPI_Aint *starts = calloc((size_t)addresses, sizeof *starts);
    MPI_Datatype element;
    PMPI_Type_get_contents(type, integers, addresses, 1, lengths, starts, &element);
    for (int i = 0; i < addresses; i++)
        (void)*((const volatile char *)buffer + (int)starts[i]);
    free(lengths);
    free(starts);
}

int MPI_File_read_at(MPI_File file, MPI_Offset offset, void *buffer, int count, MPI_Datatype type,
                     MPI_Status *status)
{
    follow_cut_displacements(buffer, type);
    return PMPI_File_read_at(file, offset, buffer, count, type, status);
}

int MPI_File_write_at(MPI_File file, MPI_Offset offset, const void *buffer, int count,
                      MPI_Datatype type, MPI_Status *status)
{
    follow_cut_displacements(buffer, type);
    return PMPI_File_write_at(file, offset, buffer, count, type, status);
}
