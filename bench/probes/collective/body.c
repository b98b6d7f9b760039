#include "operations.h"
#include "reduction.h"

#include <stdio.h>

static struct {
    const Operation *operation;
    const Element *element;
    MPI_Datatype type;
    MPI_Comm comm;
    MPI_Op reduction;
    bool in_place, nonblocking;
    int me, group_size, group_start; /* this rank's group; starts are ranks in MPI_COMM_WORLD */
    int peers, peers_start;          /* the group that it exchanges blocks with */
    int root, next, previous;        /* arguments */
    int count, *counts, *displacements;
    uint64_t block_bytes;
    int sent_blocks, received_blocks;
    bool overwrites_input; /* the input lies in the receive buffer, from block `input_at` on */
    int input_at;
    Buffer input, output;
    uint64_t terms; /* the fingerprint of a reduction's input, which is slow to generate */
    MPI_Status status;
} state;

static char *block(const Buffer *buffer, int index)
{
    return buffer->data + (uint64_t)index * state.block_bytes;
}

/* World rank 0 is the root. An intercommunicator joins the lower half of the ranks to the upper. */
static void form_groups(void)
{
    bool inter = job.config.comm == COMM_INTER;
    int boundary = job.ranks / 2;
    bool upper = inter && job.rank >= boundary;
    state.comm = inter ? intercommunicator(boundary) : MPI_COMM_WORLD;
    state.group_start = upper ? boundary : 0;
    state.group_size = !inter ? job.ranks : upper ? job.ranks - boundary : boundary;
    state.me = job.rank - state.group_start;
    state.peers_start = inter && !upper ? boundary : 0;
    state.peers = inter ? job.ranks - state.group_size : job.ranks;
    state.root = !inter || upper ? 0 : job.rank == 0 ? MPI_ROOT : MPI_PROC_NULL;
    state.next = inter ? state.me : next_rank();
    state.previous = inter ? state.me : previous_rank();
}

static void assign_blocks(void)
{
    const Operation *operation = state.operation;
    bool is_root = job.rank == 0, faces_root = state.peers_start == 0;
    bool sends = operation->from_root ? is_root : !operation->to_root || faces_root;
    bool receives = operation->to_root ? is_root : !operation->from_root || faces_root;
    state.in_place = collective_params(&job.config)->in_place == IN_PLACE_YES &&
                     (is_root || !(operation->from_root || operation->to_root));
    if (is_root && operation->from_root && (operation->id == OP_BCAST || state.in_place))
        receives = false;
    state.sent_blocks = !sends ? 0 : operation->sends_each ? state.peers : 1;
    state.received_blocks = !receives ? 0 : operation->receives_each ? state.peers : 1;
    state.overwrites_input =
        operation->id == OP_SENDRECV_REPLACE || (state.in_place && operation->id != OP_SCATTER);
    state.input_at = operation->receives_each && !operation->sends_each ? state.me : 0;
}

static void fill_input(const Point *point, char *data)
{
    for (int i = 0; i < state.sent_blocks; i++, data += state.block_bytes) {
        uint64_t seed = block_seed(point, job.rank, i), next = block_seed(point, job.rank + 1, i);
        if (state.operation->reduces)
            reduction_fill(data, state.block_bytes, seed,
                           state.me + 1 < state.group_size ? &next : NULL);
        else
            pattern_fill(data, state.block_bytes, seed, 0);
    }
}

static int output_blocks(void)
{
    return state.overwrites_input && state.sent_blocks > state.received_blocks
               ? state.sent_blocks
               : state.received_blocks;
}

static uint64_t input_bytes(void)
{
    return state.overwrites_input ? 0 : (uint64_t)state.sent_blocks * state.block_bytes;
}

static void setup(Point *point)
{
    state.operation = config_operation(&job.config);
    harness_avoids_allreduce = state.operation->id == OP_ALLREDUCE;
    state.nonblocking = job.config.call == CALL_NONBLOCKING;
    if (state.nonblocking && state.operation->id == OP_SENDRECV_REPLACE && MPI_VERSION < 4)
        give_up(KIND_UNSUPPORTED, "this MPI has no MPI_Isendrecv_replace");
    state.element = config_element(&job.config);
    state.type = element_type(state.element, false);
    if (state.operation->reduces && state.type == MPI_CHAR)
        state.type = MPI_SIGNED_CHAR; /* MPI_CHAR is for text, and no operator is defined on it */
    state.reduction = reduction_operator();
    state.count = as_int(point->x / state.element->size);
    state.block_bytes = (uint64_t)state.count * state.element->extent;
    form_groups();
    assign_blocks();

    state.counts = table_renew(state.counts, (uint64_t)state.peers, sizeof(int));
    state.displacements = table_renew(state.displacements, (uint64_t)state.peers, sizeof(int));
    for (int i = 0; i < state.peers; i++) {
        state.counts[i] = state.count;
        if (state.operation->displaces)
            state.displacements[i] = as_int((uint64_t)i * (uint64_t)state.count);
    }
    buffer_get(&state.output, (uint64_t)output_blocks() * state.block_bytes);
    buffer_get(&state.input, input_bytes());
    if (!state.overwrites_input)
        fill_input(point, state.input.data);
    if (state.operation->reduces)
        state.terms = fingerprint(state.input.data, input_bytes());
}

static void prepare(Point *point)
{
    spoil(state.output.data, (uint64_t)output_blocks() * state.block_bytes + MARGIN_BYTES);
    if (state.overwrites_input) {
        char *input = block(&state.output, state.input_at);
        fill_input(point, input);
        spoil_element_gaps(input, state.element,
                           (uint64_t)state.sent_blocks * (uint64_t)state.count);
    }
}

static void exchange(char *in, char *out)
{
    int count = state.count;
    MPI_Datatype type = state.type;
    MPI_Request requests[2];
    if (state.operation->id == OP_SENDRECV && !state.nonblocking) {
        CHECK(MPI_Sendrecv(in, count, type, state.next, 0, out, count, type, state.previous, 0,
                           state.comm, &state.status));
    } else if (state.operation->id == OP_SENDRECV) {
        CHECK(MPI_Irecv(out, count, type, state.previous, 0, state.comm, &requests[0]));
        CHECK(MPI_Isend(in, count, type, state.next, 0, state.comm, &requests[1]));
        CHECK(MPI_Wait(&requests[0], &state.status));
        CHECK(MPI_Wait(&requests[1], MPI_STATUS_IGNORE));
    } else if (!state.nonblocking) {
        CHECK(MPI_Sendrecv_replace(out, count, type, state.next, 0, state.previous, 0, state.comm,
                                   &state.status));
    } else {
#if MPI_VERSION >= 4
        CHECK(MPI_Isendrecv_replace(out, count, type, state.next, 0, state.previous, 0, state.comm,
                                    &requests[0]));
        CHECK(MPI_Wait(&requests[0], &state.status));
#endif
    }
}

#define CASE(id, blocking_name, nonblocking_name, ...)                                 \
    case id:                                                                           \
        CALL_AND_WAIT(state.nonblocking, blocking_name, nonblocking_name, __VA_ARGS__, \
                      state.comm);                                                     \
        break

static void call(Point *point)
{
    (void)point;
    char *out = state.output.data, *input = state.input.data;
    void *in = state.in_place ? MPI_IN_PLACE : input;
    int n = state.count, *counts = state.counts, *starts = state.displacements, root = state.root;
    MPI_Datatype type = state.type;
    MPI_Op op = state.reduction;
    switch (state.operation->id) {
        CASE(OP_BCAST, MPI_Bcast, MPI_Ibcast, job.rank == 0 ? input : out, n, type, root);
        CASE(OP_GATHER, MPI_Gather, MPI_Igather, in, n, type, out, n, type, root);
        CASE(OP_SCATTER, MPI_Scatter, MPI_Iscatter, input, n, type,
             state.in_place ? MPI_IN_PLACE : out, n, type, root);
        CASE(OP_ALLGATHER, MPI_Allgather, MPI_Iallgather, in, n, type, out, n, type);
        CASE(OP_ALLGATHERV, MPI_Allgatherv, MPI_Iallgatherv, in, n, type, out, counts, starts,
             type);
        CASE(OP_ALLTOALL, MPI_Alltoall, MPI_Ialltoall, in, n, type, out, n, type);
        CASE(OP_ALLTOALLV, MPI_Alltoallv, MPI_Ialltoallv, in, counts, starts, type, out, counts,
             starts, type);
        CASE(OP_REDUCE, MPI_Reduce, MPI_Ireduce, in, out, n, type, op, root);
        CASE(OP_ALLREDUCE, MPI_Allreduce, MPI_Iallreduce, in, out, n, type, op);
        CASE(OP_REDUCE_SCATTER, MPI_Reduce_scatter, MPI_Ireduce_scatter, in, out, counts, type, op);
        CASE(OP_REDUCE_SCATTER_BLOCK, MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, in, out,
             n, type, op);
    default:
        exchange(input, out);
    }
}

static void verify_input(const Point *point)
{
    for (int i = 0; i < state.peers; i++)
        if (state.counts[i] != state.count ||
            state.displacements[i] != (state.operation->displaces ? i * state.count : 0))
            fail(OUTCOME_WRONG, "rank %d: the call has changed its counts or displacements",
                 job.rank);
    if (state.operation->reduces)
        expect_unchanged(state.input.data, input_bytes(), state.terms, "the send buffer");
    else if (!state.overwrites_input)
        for (int i = 0; i < state.sent_blocks; i++)
            expect_pattern(block(&state.input, i), state.block_bytes,
                           block_seed(point, job.rank, i), 0, "the send buffer");
}

static void verify(Point *point)
{
    const Operation *operation = state.operation;
    bool exchanges = operation->id >= OP_SENDRECV;
    uint64_t count = (uint64_t)state.count;
    if (exchanges)
        check_count(&state.status, state.type, state.count, point->x);
    for (int i = 0; i < state.received_blocks; i++) {
        int sender = state.peers_start + (exchanges ? state.previous : i);
        uint64_t seed = block_seed(point, sender, operation->sends_each ? state.me : 0);
        char what[32];
        snprintf(what, sizeof what, "received block %d", i);
        if (operation->reduces)
            expect_generated(state.output.data, state.element, count, reduction_term, seed, what);
        else
            expect_elements(block(&state.output, i), state.element, count, seed, what);
    }
    expect_spoiled(block(&state.output, output_blocks()), MARGIN_BYTES, "the margin");
    verify_input(point);
}

static void teardown(Point *point)
{
    (void)point;
    reduction_free(&state.reduction);
    if (state.comm != MPI_COMM_WORLD)
        CHECK(MPI_Comm_free(&state.comm));
}

const Body collective_body = {setup, prepare, call, verify, .teardown = teardown};
