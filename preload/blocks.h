/* The counts, displacements and datatypes among a call's arguments. */
#pragma once

#include "library.h"

typedef struct {
    MPI_Datatype handle;
    uint64_t size, extent;
} TypeFacts;

/* All zero for a null handle, which is the program's own error to meet. */
const TypeFacts *type_facts(MPI_Datatype type);
void type_forget(MPI_Datatype type);

/* Notes a count. Returns it, or the least that it was before it wrapped. */
uint64_t note_count(Visit *visit, int64_t count);
/* The same for a displacement or stride, which may be negative; returns its distance from 0. */
uint64_t note_displacement(CallSite *site, int64_t displacement);
/* Notes a buffer of `blocks` blocks, whose count and datatype are the arguments with these
 * letters. Returns the bytes of a block. */
uint64_t note_block(Visit *visit, char count, char type, uint64_t blocks);

/* The letters of one buffer's arrays, any of which a call may lack. */
typedef struct {
    char counts, displacements, type, types;
} Arrays;

int64_t array_item(const Visit *visit, char letter, int64_t index);
void note_arrays(Visit *visit, Arrays arrays, int64_t length);
