/* Many small messages from the last rank to rank 0, with either the receives or the sends first. */
#include "support/body.h"

#define MESSAGE_BYTES 8
#define HEAD_START 4
#define MESSAGES_A_TICK 1024
#define PATIENCE_SECONDS 4e-6 /* for each pending send */

enum { TAG_DATA, TAG_SIGNAL };

static struct {
    Buffer data;
    MPI_Request *requests;
    MPI_Status *statuses;
} state;

static int sender(void)
{
    return job.ranks - 1;
}

static char *message(uint64_t index)
{
    return state.data.data + index * MESSAGE_BYTES;
}

static void setup(Point *point)
{
    uint64_t count = job.rank == 0 ? point->x : 0;
    state.requests =
        table_renew(state.requests, job.rank == sender() ? point->x : count, sizeof(MPI_Request));
    state.statuses = table_renew(state.statuses, count, sizeof(MPI_Status));
    buffer_get(&state.data, point->x * MESSAGE_BYTES);
}

static void prepare(Point *point)
{
    if (job.rank == 0)
        spoil(message(0), point->x * MESSAGE_BYTES + MARGIN_BYTES);
    else if (job.rank == sender())
        pattern_fill(message(0), point->x * MESSAGE_BYTES, point->seed, 0);
}

static void tick_at(uint64_t index)
{
    if (index % MESSAGES_A_TICK == 0)
        record_tick();
}

static void send_range(uint64_t first, uint64_t end)
{
    for (uint64_t i = first; i < end; i++)
        CHECK(MPI_Send(message(i), MESSAGE_BYTES, MPI_BYTE, 0, TAG_DATA, MPI_COMM_WORLD));
}

static void signal_to(int rank)
{
    CHECK(PMPI_Send(NULL, 0, MPI_BYTE, rank, TAG_SIGNAL, MPI_COMM_WORLD));
}

static void await_signal(int rank)
{
    CHECK(PMPI_Recv(NULL, 0, MPI_BYTE, rank, TAG_SIGNAL, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
}

/* To tell the sender that all receives are pending would itself take a request. So the sender goes
 * ahead with a few, whose requests are then free. */
static void receives_first(Point *point)
{
    uint64_t head_start = smaller(point->x, HEAD_START);
    if (job.rank == sender()) {
        send_range(0, head_start);
        await_signal(0);
        send_range(head_start, point->x);
    }
    for (uint64_t i = 0; job.rank == 0 && i < point->x; i++)
        CHECK(MPI_Irecv(message(i), MESSAGE_BYTES, MPI_BYTE, sender(), TAG_DATA, MPI_COMM_WORLD,
                        &state.requests[i]));
    for (uint64_t i = 0; job.rank == 0 && i < point->x; i++) {
        CHECK(MPI_Wait(&state.requests[i], &state.statuses[i]));
        if (i + 1 == head_start)
            signal_to(sender());
        tick_at(i);
    }
    release_bystanders();
}

/* MPI need not buffer a message, so no send may wait for ever. But the more are pending, the longer
 * the sender waits, so that it does not run out of requests while the receiver is merely slow. */
static void send_unexpected(uint64_t count)
{
    uint64_t completed = 0;
    double stalled_since = 0;
    for (uint64_t i = 0; i < count; i++) {
        CHECK(MPI_Isend(message(i), MESSAGE_BYTES, MPI_BYTE, 0, TAG_DATA, MPI_COMM_WORLD,
                        &state.requests[i]));
        while (completed <= i) {
            int done;
            CHECK(MPI_Test(&state.requests[completed], &done, MPI_STATUS_IGNORE));
            if (done) {
                completed++;
                stalled_since = 0;
            } else if (stalled_since == 0) {
                stalled_since = now();
            } else if (now() - stalled_since > PATIENCE_SECONDS * (double)(i - completed)) {
                break;
            }
        }
    }
    signal_to(0);
    for (; completed < count; completed++)
        CHECK(MPI_Wait(&state.requests[completed], MPI_STATUS_IGNORE));
}

static void sends_first(Point *point)
{
    if (job.rank == sender()) {
        send_unexpected(point->x);
    } else if (job.rank == 0) {
        await_signal(sender());
    }
    for (uint64_t i = 0; job.rank == 0 && i < point->x; i++) {
        CHECK(MPI_Recv(message(i), MESSAGE_BYTES, MPI_BYTE, sender(), TAG_DATA, MPI_COMM_WORLD,
                       &state.statuses[i]));
        tick_at(i);
    }
    release_bystanders();
}

static void verify(Point *point)
{
    if (job.rank == sender())
        expect_pattern(message(0), point->x * MESSAGE_BYTES, point->seed, 0, "the send buffer");
    if (job.rank != 0)
        return;
    for (uint64_t i = 0; i < point->x; i++)
        if (!check_count(&state.statuses[i], MPI_BYTE, MESSAGE_BYTES, MESSAGE_BYTES))
            break;
    expect_pattern(message(0), point->x * MESSAGE_BYTES, point->seed, 0, "the messages");
    expect_spoiled(message(point->x), MARGIN_BYTES, "the margin");
}

const Body requests_body = {setup, prepare, receives_first, .verify = verify};
const Body flood_body = {setup, prepare, sends_first, .verify = verify};
