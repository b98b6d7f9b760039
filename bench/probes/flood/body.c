/* The last rank sends to rank 0, which waits for one more message before it receives the others. */
#include "support/body.h"

#define MESSAGE_BYTES 8

enum { TAG_DATA, TAG_ALL_SENT };

static Buffer messages;

static void setup(Point *point)
{
    buffer_get(&messages, point->x * MESSAGE_BYTES);
}

static void prepare(Point *point)
{
    if (job.rank == 0)
        spoil(messages.data, point->x * MESSAGE_BYTES + MARGIN_BYTES);
    else if (job.rank == job.ranks - 1)
        pattern_fill(messages.data, point->x * MESSAGE_BYTES, point->seed, 0);
}

static void drain(uint64_t count)
{
    int sender = job.ranks - 1;
    MPI_Status status;
    CHECK(MPI_Recv(NULL, 0, MPI_BYTE, sender, TAG_ALL_SENT, MPI_COMM_WORLD, &status));
    for (uint64_t i = 0; i < count; i++) {
        CHECK(MPI_Recv(messages.data + i * MESSAGE_BYTES, MESSAGE_BYTES, MPI_BYTE, sender, TAG_DATA,
                       MPI_COMM_WORLD, &status));
        expect_count(&status, MPI_BYTE, MESSAGE_BYTES, MESSAGE_BYTES);
        if (i % 1024 == 0)
            record_tick();
    }
}

static void flood(uint64_t count)
{
    for (uint64_t i = 0; i < count; i++)
        CHECK(MPI_Send(messages.data + i * MESSAGE_BYTES, MESSAGE_BYTES, MPI_BYTE, 0, TAG_DATA,
                       MPI_COMM_WORLD));
    CHECK(MPI_Send(NULL, 0, MPI_BYTE, 0, TAG_ALL_SENT, MPI_COMM_WORLD));
}

static void call(Point *point)
{
    if (job.rank == 0)
        drain(point->x);
    else if (job.rank == job.ranks - 1)
        flood(point->x);
    release_bystanders();
}

static void verify(Point *point)
{
    if (job.rank != 0)
        return;
    expect_pattern(messages.data, point->x * MESSAGE_BYTES, point->seed, 0, "the messages");
    expect_spoiled(messages.data + point->x * MESSAGE_BYTES, MARGIN_BYTES, "the margin");
}

const Body flood_body = {setup, prepare, call, .verify = verify};
