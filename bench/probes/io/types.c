#include "types.h"

#include <limits.h>
#include <stdlib.h>

/* `count` blocks of `elements` each, but `last_elements` in the last. */
static MPI_Datatype indexed_type(uint64_t count, const MPI_Aint *starts, uint64_t elements,
                                 uint64_t last_elements, MPI_Datatype etype)
{
    MPI_Datatype type;
    int *lengths = table_renew(NULL, count, sizeof(int));
    if (elements <= INT_MAX) {
        for (uint64_t i = 0; i < count; i++)
            lengths[i] = as_int(i + 1 < count ? elements : last_elements);
        CHECK(MPI_Type_create_hindexed(as_int(count), lengths, starts, etype, &type));
    } else {
        MPI_Datatype full = run_type(elements, etype), last = run_type(last_elements, etype);
        MPI_Datatype *types = table_renew(NULL, count, sizeof(MPI_Datatype));
        for (uint64_t i = 0; i < count; i++) {
            lengths[i] = 1;
            types[i] = i + 1 < count ? full : last;
        }
        CHECK(MPI_Type_create_struct(as_int(count), lengths, starts, types, &type));
        CHECK(MPI_Type_free(&full));
        CHECK(MPI_Type_free(&last));
        free(types);
    }
    free(lengths);
    return type;
}

static MPI_Datatype vector_type(const Geometry *g, MPI_Datatype etype)
{
    MPI_Datatype type;
    uint64_t elements = g->block / g->element;
    bool fits = elements <= INT_MAX;
    MPI_Datatype unit = fits ? etype : run_type(elements, etype);
    CHECK(MPI_Type_create_hvector(as_int(g->blocks), fits ? as_int(elements) : 1,
                                  (MPI_Aint)g->stride, unit, &type));
    if (!fits)
        CHECK(MPI_Type_free(&unit));
    return type;
}

MPI_Datatype file_type(const Geometry *g, MPI_Datatype etype)
{
    MPI_Datatype type, tiled;
    uint64_t elements = g->block / g->element;
    View view = io_params(&job.config)->view;
    if (view == VIEW_CONTIGUOUS)
        return run_type(1, etype);
    if (view == VIEW_SUBARRAY) {
        int rows = as_int(g->blocks);
        CHECK(MPI_Type_create_subarray(2, (int[]){rows, as_int(g->stride / g->element)},
                                       (int[]){rows, as_int(elements)}, (int[]){0, 0}, MPI_ORDER_C,
                                       etype, &type));
        return committed(type);
    }
    if (view == VIEW_VECTOR) {
        type = vector_type(g, etype);
    } else {
        MPI_Aint *starts = table_renew(NULL, g->blocks, sizeof *starts);
        for (uint64_t i = 0; i < g->blocks; i++)
            starts[i] = (MPI_Aint)(i * g->stride);
        type = indexed_type(g->blocks, starts, elements, elements, etype);
        free(starts);
    }
    if (!g->interleaved)
        return committed(type);
    CHECK(MPI_Type_create_resized(type, 0, (MPI_Aint)g->tile, &tiled));
    CHECK(MPI_Type_free(&type));
    return committed(tiled);
}

MPI_Datatype memory_type(const Geometry *g, MPI_Datatype etype, MPI_Aint origin)
{
    MPI_Aint *starts = table_renew(NULL, g->memory_blocks, sizeof *starts);
    for (uint64_t i = 0; i < g->memory_blocks; i++)
        starts[i] = origin + (MPI_Aint)memory_position(g, i * g->memory_block);
    uint64_t last = g->total - (g->memory_blocks - 1) * g->memory_block;
    MPI_Datatype type = indexed_type(g->memory_blocks, starts, g->memory_block / g->element,
                                     last / g->element, etype);
    free(starts);
    return committed(type);
}
