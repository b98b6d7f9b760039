/* Rank 0 receives and the last rank sends. To tell the sender that all receives are pending would
 * itself take a request, so the sender goes ahead with a few, whose requests are then free. */
#include "support/body.h"

#define MESSAGE_BYTES 8
#define HEAD_START 4

enum { TAG_DATA, TAG_GO };

static struct {
    Buffer data;
    MPI_Request *requests;
    MPI_Status *statuses;
} state;

static void setup(Point *point)
{
    uint64_t count = job.rank == 0 ? point->x : 0;
    state.requests = table_renew(state.requests, count, sizeof(MPI_Request));
    state.statuses = table_renew(state.statuses, count, sizeof(MPI_Status));
    buffer_get(&state.data, point->x * MESSAGE_BYTES);
}

static void prepare(Point *point)
{
    if (job.rank == 0)
        spoil(state.data.data, point->x * MESSAGE_BYTES + MARGIN_BYTES);
    else if (job.rank == job.ranks - 1)
        pattern_fill(state.data.data, point->x * MESSAGE_BYTES, point->seed, 0);
}

static void receive_all(uint64_t count, uint64_t head_start)
{
    int sender = job.ranks - 1;
    for (uint64_t i = 0; i < count; i++)
        CHECK(MPI_Irecv(state.data.data + i * MESSAGE_BYTES, MESSAGE_BYTES, MPI_BYTE, sender,
                        TAG_DATA, MPI_COMM_WORLD, &state.requests[i]));
    for (uint64_t i = 0; i < count; i++) {
        CHECK(MPI_Wait(&state.requests[i], &state.statuses[i]));
        if (i + 1 == head_start)
            CHECK(PMPI_Send(NULL, 0, MPI_BYTE, sender, TAG_GO, MPI_COMM_WORLD));
        if (i % 1024 == 0)
            record_tick();
    }
}

static void send_all(uint64_t count, uint64_t head_start)
{
    for (uint64_t i = 0; i < count; i++) {
        CHECK(MPI_Send(state.data.data + i * MESSAGE_BYTES, MESSAGE_BYTES, MPI_BYTE, 0, TAG_DATA,
                       MPI_COMM_WORLD));
        if (i + 1 == head_start)
            CHECK(PMPI_Recv(NULL, 0, MPI_BYTE, 0, TAG_GO, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
    }
}

static void call(Point *point)
{
    if (job.rank == 0)
        receive_all(point->x, smaller(point->x, HEAD_START));
    else if (job.rank == job.ranks - 1)
        send_all(point->x, smaller(point->x, HEAD_START));
    release_bystanders();
}

static void verify(Point *point)
{
    if (job.rank != 0)
        return;
    for (uint64_t i = 0; i < point->x; i++)
        expect_count(&state.statuses[i], MPI_BYTE, MESSAGE_BYTES, MESSAGE_BYTES);
    expect_pattern(state.data.data, point->x * MESSAGE_BYTES, point->seed, 0, "the messages");
    expect_spoiled(state.data.data + point->x * MESSAGE_BYTES, MARGIN_BYTES, "the margin");
}

const Body requests_body = {setup, prepare, call, .verify = verify};
