#include "support/body.h"

static MPI_Comm *communicators;

static void setup(Point *point)
{
    communicators = table_renew(communicators, point->x, sizeof(MPI_Comm));
}

static void call(Point *point)
{
    CHECK(MPI_Comm_dup(MPI_COMM_WORLD, &communicators[point->x - 1]));
}

static void use(const Point *point, uint64_t number)
{
    char sent[32], received[sizeof sent];
    pattern_fill(sent, sizeof sent, block_seed(point, job.rank, as_int(number)), 0);
    spoil(received, sizeof received);
    MPI_Status status;
    CHECK(MPI_Sendrecv(sent, sizeof sent, MPI_BYTE, next_rank(), 0, received, sizeof received,
                       MPI_BYTE, previous_rank(), 0, communicators[number - 1], &status));
    expect_count(&status, MPI_BYTE, sizeof received, sizeof received);
    expect_pattern(received, sizeof received, block_seed(point, previous_rank(), as_int(number)), 0,
                   "a message on a duplicate");
}

static void verify(Point *point)
{
    use(point, point->x);
}

static void teardown(Point *point)
{
    for (uint64_t number = point->x; number > 0; number--) {
        use(point, number);
        CHECK(MPI_Comm_free(&communicators[number - 1]));
        record_tick();
    }
}

const Body communicators_body = {setup, NULL, call, verify, .teardown = teardown};
