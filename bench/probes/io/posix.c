#include "posix.h"

#include "support/body.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define CHUNK_BYTES (256 * KIB)

/* A stretch of the file: data from byte `index` of the call on, then checked bytes of a gap. */
typedef struct {
    off_t position;
    uint64_t index, bytes, gap;
} Piece;

static char chunk[CHUNK_BYTES + MARGIN_BYTES];

static Piece piece_at(const Geometry *g, uint64_t index)
{
    uint64_t in_view = g->offset + index, position = file_position(g, in_view);
    uint64_t bytes = smaller(CHUNK_BYTES, g->total - index);
    if (g->stride != g->block)
        bytes = smaller(bytes, g->block - in_view % g->block);
    uint64_t to_block_end = g->block - 1 - (in_view + bytes - 1) % g->block;
    uint64_t unowned = g->interleaved ? to_block_end + g->gap : MARGIN_BYTES;
    uint64_t skipped = file_position(g, in_view + bytes) - position - bytes;
    return (Piece){
        .position = (off_t)(g->rank_spacing * (uint64_t)job.rank + position),
        .index = index,
        .bytes = bytes,
        .gap = smaller(smaller(MARGIN_BYTES, unowned),
                       index + bytes == g->total ? MARGIN_BYTES : skipped),
    };
}

static void check_io(bool succeeded, const char *action)
{
    if (!succeeded)
        give_up(KIND_CEILING, "the probe cannot %s its own file in %s: %s", action, job.scratch,
                strerror(errno));
}

void file_prepare(const Geometry *g, uint64_t seed, bool with_data)
{
    int file = open(DATA_FILE, O_WRONLY | O_CREAT, 0600);
    check_io(file >= 0, "create");
    for (Piece piece = {0}; piece.index + piece.bytes < g->total;) {
        piece = piece_at(g, piece.index + piece.bytes);
        uint64_t skip = with_data ? 0 : piece.bytes, bytes = piece.bytes + piece.gap - skip;
        pattern_fill(chunk, piece.bytes - skip, seed, piece.index);
        spoil(chunk + piece.bytes - skip, piece.gap);
        errno = ENOSPC; /* what a short write means */
        check_io(pwrite(file, chunk, bytes, piece.position + (off_t)skip) == (ssize_t)bytes,
                 "write");
    }
    check_io(close(file) == 0, "write");
}

void file_verify(const Geometry *g, uint64_t seed)
{
    int file = open(DATA_FILE, O_RDONLY);
    check_io(file >= 0, "open");
    for (Piece piece = {0}; piece.index + piece.bytes < g->total;) {
        piece = piece_at(g, piece.index + piece.bytes);
        ssize_t found = pread(file, chunk, piece.bytes + piece.gap, piece.position);
        check_io(found >= 0, "read");
        memset(chunk + found, 0, piece.bytes + piece.gap - (uint64_t)found);
        char what[64];
        snprintf(what, sizeof what, "the file from %jd on", (intmax_t)piece.position);
        expect_pattern(chunk, piece.bytes, seed, piece.index, what);
        expect_spoiled(chunk + piece.bytes, piece.gap, "a gap in the file");
    }
    close(file);
}
