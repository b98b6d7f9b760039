/* Each communicator holds one message from a rank to itself until it is freed. A later one that
 * shares its context receives that message in place of its own. */
#include "support/body.h"

#include <inttypes.h>

#define MESSAGE_BYTES 32

enum { TAG_USE, TAG_CONTEXT };

typedef struct {
    MPI_Comm comm;
    uint64_t number; /* the message that it holds */
    MPI_Request request;
} Live;

static Live *live; /* live[0] is MPI_COMM_WORLD */

static void expect_own_context(uint64_t number, uint64_t received)
{
    if (received != number)
        fail(OUTCOME_WRONG,
             "rank %d: duplicate %" PRIu64 " has received a message of duplicate %" PRIu64
             " (0 is MPI_COMM_WORLD)",
             job.rank, number, received);
}

static void leave_message(uint64_t number)
{
    Live *it = &live[number];
    uint64_t received = UINT64_MAX;
    it->number = number;
    CHECK(MPI_Sendrecv(&it->number, 1, MPI_UINT64_T, job.rank, TAG_CONTEXT, &received, 1,
                       MPI_UINT64_T, job.rank, TAG_CONTEXT, it->comm, MPI_STATUS_IGNORE));
    expect_own_context(number, received);
    CHECK(MPI_Isend(&it->number, 1, MPI_UINT64_T, job.rank, TAG_CONTEXT, it->comm, &it->request));
}

static void collect_message(uint64_t number)
{
    uint64_t received = UINT64_MAX;
    CHECK(MPI_Recv(&received, 1, MPI_UINT64_T, job.rank, TAG_CONTEXT, live[number].comm,
                   MPI_STATUS_IGNORE));
    CHECK(MPI_Wait(&live[number].request, MPI_STATUS_IGNORE));
    expect_own_context(number, received);
}

static void setup(Point *point)
{
    live = table_renew(live, point->x + 1, sizeof *live);
    live[0].comm = MPI_COMM_WORLD;
    leave_message(0);
}

static void call(Point *point)
{
    CHECK(MPI_Comm_dup(MPI_COMM_WORLD, &live[point->x].comm));
}

static void use(const Point *point, uint64_t number)
{
    char sent[MESSAGE_BYTES], received[MESSAGE_BYTES + MARGIN_BYTES];
    uint64_t seed = block_seed(point, job.rank, as_int(number));
    pattern_fill(sent, MESSAGE_BYTES, seed, 0);
    spoil(received, sizeof received);
    MPI_Status status;
    CHECK(MPI_Sendrecv(sent, MESSAGE_BYTES, MPI_BYTE, next_rank(), TAG_USE, received, MESSAGE_BYTES,
                       MPI_BYTE, previous_rank(), TAG_USE, live[number].comm, &status));
    check_count(&status, MPI_BYTE, MESSAGE_BYTES, MESSAGE_BYTES);
    expect_pattern(received, MESSAGE_BYTES, block_seed(point, previous_rank(), as_int(number)), 0,
                   "a message on a duplicate");
    expect_spoiled(received + MESSAGE_BYTES, MARGIN_BYTES, "the margin");
    expect_pattern(sent, MESSAGE_BYTES, seed, 0, "the send buffer");
}

static void verify(Point *point)
{
    use(point, point->x);
    leave_message(point->x);
}

static void teardown(Point *point)
{
    for (uint64_t number = 0; number <= point->x; number++)
        collect_message(number);
    for (uint64_t number = point->x; number > 0; number--) {
        use(point, number);
        CHECK(MPI_Comm_free(&live[number].comm));
        record_tick();
    }
}

const Body communicators_body = {setup, NULL, call, verify, .teardown = teardown};
