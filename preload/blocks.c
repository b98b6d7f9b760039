#include "blocks.h"

#include "store.h"

#include <stdlib.h>

#define TYPE_BITS 8
/* Even steps differ by at most one part in so many. */
#define EVEN_WITHIN 4096

static TypeFacts types[1 << TYPE_BITS];

const TypeFacts *type_facts(MPI_Datatype type)
{
    static const TypeFacts none;
    if (!type || type == mpi.no_type)
        return &none;
    TypeFacts *facts = &types[slot_of((Word)type, TYPE_BITS)];
    if (facts->handle != type) {
        MPI_Count size = 0, start, extent = 0;
        mpi.Type_size_x(type, &size);
        mpi.Type_get_extent_x(type, &start, &extent);
        *facts = (TypeFacts){type, size < 0 ? 0 : (uint64_t)size,
                             extent < 0 ? -(uint64_t)extent : (uint64_t)extent};
    }
    return facts;
}

void type_forget(MPI_Datatype type)
{
    types[slot_of((Word)type, TYPE_BITS)] = (TypeFacts){0};
}

uint64_t note_count(Visit *visit, int64_t count)
{
    uint64_t whole = store_unwrapped(visit->site, PEAK_COUNT, count);
    store_peak(visit->site, PEAK_COUNT, whole);
    return whole;
}

static uint64_t note_bytes(CallSite *site, uint64_t count, const TypeFacts *type)
{
    uint64_t bytes = times(count, type->size);
    if (store_peak(site, PEAK_BYTES, bytes)) {
        site->element = type->size > UINT32_MAX ? UINT32_MAX : (uint32_t)type->size;
        site->traits |= type->extent != type->size ? TRAIT_SCATTERED : 0;
    }
    return bytes;
}

uint64_t note_block(Visit *visit, char count, char type, uint64_t blocks)
{
    uint64_t elements = note_count(visit, count_argument(visit, count));
    /* With nothing to move, the datatype need not be a valid one. */
    if (!elements || !has(visit, type))
        return 0;
    const TypeFacts *facts = type_facts((MPI_Datatype)argument(visit, type));
    store_peak(visit->site, PEAK_EXTENT, times(times(elements, blocks), facts->extent));
    return note_bytes(visit->site, elements, facts);
}

int64_t array_item(const Visit *visit, char letter, int64_t index)
{
    const void *array = (const void *)argument(visit, letter);
    return !array                       ? 0
           : visit->call->flags & LARGE ? ((const int64_t *)array)[index]
                                        : ((const int *)array)[index];
}

/* A negative displacement is legal, but nobody means one that is this far down. */
static bool is_far_below(int64_t displacement)
{
    return displacement >= INT32_MIN && displacement <= INT32_MIN / 2;
}

uint64_t note_displacement(CallSite *site, int64_t displacement)
{
    uint64_t distance = is_far_below(displacement)
                            ? store_unwrapped(site, PEAK_DISPLACEMENT, displacement)
                        : displacement < 0 ? -(uint64_t)displacement
                                           : (uint64_t)displacement;
    store_peak(site, PEAK_DISPLACEMENT, distance);
    return distance;
}

/* How far a row of displacements has come. */
typedef struct {
    int64_t at;
    uint32_t step;
    bool wrapped;
} Climb;

/* Blocks follow each other by less than 2^31, so displacements that wrap pass through the negative
 * ones. From there on, the steps between them give their true values. */
static Climb climb_to(Climb from, int64_t displacement)
{
    uint32_t step = (uint32_t)displacement - (uint32_t)from.at;
    if (from.at >= 0 && step <= INT32_MAX &&
        (from.wrapped || (displacement < 0 && displacement >= INT32_MIN)))
        return (Climb){from.at + step, step, true};
    bool far = is_far_below(displacement);
    return (Climb){far ? (uint32_t)displacement : displacement, step, far};
}

/* To a block with data, from the last such one and from the empty one before it. The displacement
 * of that may be anything, so it makes a wrap of a plausible one only where the steps are even. */
static Climb climb_past_empty(Climb filled, Climb empty, int64_t displacement)
{
    Climb next = climb_to(empty, displacement);
    bool even = llabs((int64_t)next.step - empty.step) <= next.step / EVEN_WITHIN;
    return next.wrapped && (even || (displacement < 0 && !empty.wrapped && !filled.wrapped))
               ? next
               : climb_to(filled, displacement);
}

void note_arrays(Visit *visit, Arrays arrays, int64_t length)
{
    const MPI_Datatype *each =
        has(visit, arrays.types) ? (const MPI_Datatype *)argument(visit, arrays.types) : NULL;
    MPI_Datatype all =
        has(visit, arrays.type) ? (MPI_Datatype)argument(visit, arrays.type) : mpi.no_type;
    bool displaced = has(visit, arrays.displacements), after_empty = false;
    Climb filled = {.at = -1}, last = filled;
    uint64_t start = 0;
    for (int64_t i = 0; i < length; i++) {
        uint64_t count =
            has(visit, arrays.counts) ? note_count(visit, array_item(visit, arrays.counts, i)) : 1;
        if (displaced) {
            int64_t displacement = array_item(visit, arrays.displacements, i);
            last = count && after_empty ? climb_past_empty(filled, last, displacement)
                                        : climb_to(last, displacement);
            after_empty = !count;
        }
        if (!count)
            continue;
        if (displaced) {
            filled = last;
            visit->site->wrapped |= (uint32_t)last.wrapped << PEAK_DISPLACEMENT;
            start = note_displacement(visit->site, last.at);
        }
        const TypeFacts *type = type_facts(each ? each[i] : all);
        note_bytes(visit->site, count, type);
        /* With a type for each block, displacements count in bytes. */
        store_peak(visit->site, PEAK_EXTENT,
                   times(start, each ? displaced : type->extent) + times(count, type->extent));
        start += displaced ? 0 : count;
    }
}
