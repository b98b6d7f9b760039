/* A decoy goes first, under the tag without its top bit: a library that drops high bits would
 * match it in place of the real message. */
#include "support/body.h"

#define MESSAGE_BYTES 32

static struct {
    int tags[2]; /* the decoy's, then the one under test */
    char sent[2][MESSAGE_BYTES], received[2][MESSAGE_BYTES + MARGIN_BYTES];
    MPI_Status statuses[2];
} state;

static void setup(Point *point)
{
    uint64_t top_bit = 1;
    while (2 * top_bit <= point->x)
        top_bit *= 2;
    state.tags[0] = as_int(point->x - top_bit);
    state.tags[1] = as_int(point->x);
    for (int i = 0; i < 2; i++)
        pattern_fill(state.sent[i], MESSAGE_BYTES, block_seed(point, job.rank, i), 0);
}

static void prepare(Point *point)
{
    (void)point;
    spoil(state.received, sizeof state.received);
}

static void call(Point *point)
{
    (void)point;
    MPI_Request sends[2];
    for (int i = 0; i < 2; i++)
        CHECK(MPI_Isend(state.sent[i], MESSAGE_BYTES, MPI_BYTE, next_rank(), state.tags[i],
                        MPI_COMM_WORLD, &sends[i]));
    for (int i = 1; i >= 0; i--)
        CHECK(MPI_Recv(state.received[i], MESSAGE_BYTES, MPI_BYTE, previous_rank(), state.tags[i],
                       MPI_COMM_WORLD, &state.statuses[i]));
    for (int i = 0; i < 2; i++)
        CHECK(MPI_Wait(&sends[i], MPI_STATUS_IGNORE));
}

static void verify(Point *point)
{
    for (int i = 0; i < 2; i++) {
        if (state.statuses[i].MPI_TAG != state.tags[i])
            fail(OUTCOME_WRONG, "rank %d: tag %d arrived as %d", job.rank, state.tags[i],
                 state.statuses[i].MPI_TAG);
        check_count(&state.statuses[i], MPI_BYTE, MESSAGE_BYTES, MESSAGE_BYTES);
        expect_pattern(state.received[i], MESSAGE_BYTES, block_seed(point, previous_rank(), i), 0,
                       "a tagged message");
        expect_spoiled(state.received[i] + MESSAGE_BYTES, MARGIN_BYTES, "the margin");
        expect_pattern(state.sent[i], MESSAGE_BYTES, block_seed(point, job.rank, i), 0,
                       "the send buffer");
    }
}

const Body tags_body = {setup, prepare, call, .verify = verify};
