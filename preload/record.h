/* What a watched rank leaves behind. Each rank appends one Record to its node's file and maps it,
 * so that the kernel keeps it however the rank ends. The driver reads it. */
#pragma once

#include <stdint.h>

#define RECORD_MAGIC 0x3168637461776c6dU /* "mlwatch1" */
#define RECORD_SUFFIX ".ranks"
#define SITES_MAX 2048
#define TEXT_BYTES (96 << 10)
/* A multiple of every page size. */
#define RECORD_ALIGNMENT (64 << 10)

typedef enum {
    PEAK_COUNT,
    PEAK_DISPLACEMENT,
    PEAK_BYTES,  /* of one block, message, window or type */
    PEAK_EXTENT, /* the bytes of memory that a buffer or type spans */
    PEAK_TAG,
    PEAK_OFFSET, /* bytes into a file's view or a window */
    PEAK_FILE_SIZE,
    PEAK_PEERS,
    PEAK_COMMUNICATORS, /* this and those below are alive at once */
    PEAK_WINDOWS,
    PEAK_DATATYPES,
    PEAK_REGIONS,  /* of one window */
    PEAK_REQUESTS, /* of the whole rank */
    PEAK_KINDS,
} PeakKind;

typedef struct {
    uint64_t most, first; /* of all calls, and of the first with a value */
    float since, until;   /* the rank's calls up to the first value, and up to the highest */
    float own_until;      /* the site's calls up to the highest */
    uint32_t rises;       /* the calls after the first that have raised it */
} Peak;

/* Texts are offsets into Record.text, where 0 is "". */
typedef struct {
    uint32_t file;   /* a program, a library or a Python source */
    uint32_t line;   /* in a Python source */
    uint32_t offset; /* in a program or library */
    uint32_t named;  /* whether an exported symbol covers the offset */
} Place;

enum {
    TRAIT_IN_PLACE = 1,
    TRAIT_INTER = 2,
    TRAIT_SCATTERED = 4, /* the buffer has gaps */
    TRAIT_STRIDED = 8,   /* the file's view has gaps */
};

typedef struct {
    uint32_t call, form; /* "MPI_Ibcast" and "op=bcast call=nonblocking" */
    Place place, caller; /* the caller is the program's own frame, where place is a library's */
    uint32_t traits;
    uint32_t wrapped; /* a bit for each PeakKind whose value had overflowed an int */
    uint32_t inside;  /* the threads that are in the call now */
    uint32_t element; /* the bytes of a datatype of the largest call */
    uint64_t calls, live;
    Peak peaks[PEAK_KINDS];
} CallSite;

typedef enum {
    RANK_STARTING,
    RANK_RUNNING,
    RANK_FINALIZING,
    RANK_FINALIZED,
    RANK_FOREIGN
} RankState;

/* The first site holds the peaks of the whole rank. */
#define WHOLE_RANK 0

typedef struct {
    _Alignas(RECORD_ALIGNMENT) uint64_t magic;
    uint64_t calls, memory, requests;
    int32_t rank, ranks; /* 0 ranks until MPI_Init has returned */
    uint32_t state, threaded;
    uint32_t library, version; /* texts */
    uint32_t site_count, last_site, text_bytes;
    uint32_t saturated; /* a table was full, so some peaks are too low or lack their place */
    CallSite sites[SITES_MAX];
    char text[TEXT_BYTES];
} Record;
