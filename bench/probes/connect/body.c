#include "support/body.h"
#include "params.h"

static struct {
    uint64_t bytes;
    Buffer sent, received;
    MPI_Request *requests; /* a receive and a send for each distance */
    MPI_Status *statuses;
} state;

static int peer_at(int distance)
{
    return (job.rank + job.ranks + distance) % job.ranks;
}

static char *slot(const Buffer *buffer, int distance)
{
    return buffer->data + (uint64_t)(distance - 1) * state.bytes;
}

static void setup(Point *point)
{
    uint64_t peers = (uint64_t)job.ranks - 1;
    state.bytes = job.config.size;
    state.requests = table_renew(state.requests, 2 * peers, sizeof *state.requests);
    state.statuses = table_renew(state.statuses, 2 * peers, sizeof *state.statuses);
    buffer_get(&state.sent, peers * state.bytes);
    buffer_get(&state.received, peers * state.bytes);
    for (int distance = 1; distance < job.ranks; distance++)
        pattern_fill(slot(&state.sent, distance), state.bytes,
                     block_seed(point, job.rank, peer_at(distance)), 0);
}

static void prepare(Point *point)
{
    (void)point;
    spoil(state.received.data, ((uint64_t)job.ranks - 1) * state.bytes + MARGIN_BYTES);
}

static void call(Point *point)
{
    (void)point;
    bool pairwise = connect_params(&job.config)->pattern == PATTERN_PAIRWISE;
    int count = as_int(state.bytes);
    for (int distance = 1; distance < job.ranks; distance++) {
        int at = 2 * (distance - 1);
        CHECK(MPI_Irecv(slot(&state.received, distance), count, MPI_BYTE, peer_at(-distance), 0,
                        MPI_COMM_WORLD, &state.requests[at]));
        CHECK(MPI_Isend(slot(&state.sent, distance), count, MPI_BYTE, peer_at(distance), 0,
                        MPI_COMM_WORLD, &state.requests[at + 1]));
        if (pairwise) {
            wait_politely(2, &state.requests[at], &state.statuses[at]);
            record_tick();
        }
    }
    if (!pairwise)
        wait_politely(2 * (job.ranks - 1), state.requests, state.statuses);
}

static void verify(Point *point)
{
    for (int distance = 1; distance < job.ranks; distance++) {
        check_count(&state.statuses[2 * (distance - 1)], MPI_BYTE, as_int(state.bytes),
                    state.bytes);
        expect_pattern(slot(&state.received, distance), state.bytes,
                       block_seed(point, peer_at(-distance), job.rank), 0, "a peer's message");
        expect_pattern(slot(&state.sent, distance), state.bytes,
                       block_seed(point, job.rank, peer_at(distance)), 0, "the send buffer");
    }
    expect_spoiled(slot(&state.received, job.ranks), MARGIN_BYTES, "the margin");
}

const Body connect_body = {setup, prepare, call, verify, .first_contact = true};
