/* One MPI function, as calls.def describes it.
 *
 * Every argument of these functions is an integer or a pointer, and fills one word on a 64-bit
 * machine. They are passed on as words, so a call stays intact also under another MPI, whose
 * handles have another size. */
#pragma once

#include "record.h"

#include <stdbool.h>
#include <stddef.h>

_Static_assert(sizeof(void *) == 8, "watching needs a 64-bit machine");

#define ARGUMENTS_MAX 13

typedef uintptr_t Word;
typedef int Function(Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word);

enum {
    LARGE = 1,       /* counts are MPI_Count, and displacements MPI_Aint */
    REQUEST = 2,     /* it makes one */
    TO_ROOT = 4,     /* the second buffer matters only at the root */
    FROM_ROOT = 8,   /* the first does */
    DIRECT = 16,     /* each block goes straight to its rank, and not along a tree */
    NEIGHBOURS = 32, /* blocks are for the topology's neighbours */
    SHARED_POINTER = 64,
};

typedef struct Visit Visit;
typedef void Hook(Visit *visit);

/* What is done before a call, and after one that has succeeded. Either may be NULL. */
typedef struct {
    Hook *before, *after;
    PeakKind object; /* what the argument n makes, or z frees */
} Kind;

typedef struct {
    const char *name, *form, *signature;
    const Kind *kind;
    unsigned flags;
    uint8_t at['z' - 'A' + 1]; /* for each letter of the signature, its place from 1 */
} Call;

/* A call has one for its MPI_ name, and one for its PMPI_ name. */
typedef struct {
    Call *call;
    const char *symbol;
    Function *real;
} Entry;

/* One call in progress. */
struct Visit {
    const Call *call;
    const Word *words;
    CallSite *site;
    uint64_t pending; /* the requests that it was given */
};

static inline bool has(const Visit *visit, char letter)
{
    return visit->call->at[letter - 'A'] != 0;
}

static inline Word argument(const Visit *visit, char letter)
{
    return visit->words[visit->call->at[letter - 'A'] - 1];
}

static inline int64_t count_argument(const Visit *visit, char letter)
{
    Word word = argument(visit, letter);
    return visit->call->flags & LARGE ? (int64_t)word : (int)word;
}
