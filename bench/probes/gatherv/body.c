#include "support/body.h"
#include "shares.h"

#include <stdio.h>

static struct {
    bool gathers, large, nonblocking;
    const Element *unit;
    MPI_Datatype type;
    MPI_Comm comm;
    int root;    /* the argument, which an intercommunicator makes special */
    int holder;  /* this rank's share, or -1 */
    int holders; /* 0 except at the root */
    Buffer array, share;
    MPI_Count own_count, *counts;
    MPI_Aint *starts;
    int *int_counts, *int_starts;
    uint64_t array_bytes, arguments; /* the latter is a fingerprint */
} state;

static uint64_t memory_of(MPI_Count units)
{
    return (uint64_t)units * state.unit->extent;
}

static MPI_Aint start_of(uint64_t x, int holder)
{
    return (MPI_Aint)(share_start(&job.config, x, (uint64_t)holder) / state.unit->size);
}

static MPI_Count count_of(uint64_t x, int holder)
{
    uint64_t full = (uint64_t)(start_of(x, holder + 1) - start_of(x, holder));
    return (MPI_Count)(state.array.sparse ? smaller(full, SPARSE_BYTES / state.unit->size) : full);
}

static char *block_of(int holder)
{
    return state.array.data + memory_of(state.starts[holder]);
}

/* The bytes after a block that belong to no other. An empty block has none. */
static uint64_t gap_after(int holder)
{
    if (state.counts[holder] == 0)
        return 0;
    MPI_Aint end = state.starts[holder] + state.counts[holder];
    for (int later = holder + 1; later < state.holders; later++)
        if (state.counts[later] > 0)
            return memory_of(state.starts[later] - end);
    return state.array_bytes - memory_of(end) + MARGIN_BYTES;
}

static uint64_t arguments_fingerprint(void)
{
    size_t holders = (size_t)state.holders;
    return fingerprint(state.counts, holders * sizeof *state.counts) +
           fingerprint(state.starts, holders * sizeof *state.starts) +
           fingerprint(state.int_counts, holders * sizeof(int)) +
           fingerprint(state.int_starts, holders * sizeof(int));
}

static void setup_root(const Point *point)
{
    uint64_t holders = (uint64_t)state.holders;
    state.counts = table_renew(state.counts, holders, sizeof *state.counts);
    state.starts = table_renew(state.starts, holders, sizeof *state.starts);
    state.int_counts = table_renew(state.int_counts, holders, sizeof(int));
    state.int_starts = table_renew(state.int_starts, holders, sizeof(int));
    /* A wrapped displacement reaches at most 2^31 units below the array. */
    state.array.guard = state.large ? 0 : 2 * GIB * state.unit->extent;
    state.array_bytes = memory_of(start_of(point->x, state.holders));
    buffer_get(&state.array, state.array_bytes);
    for (int i = 0; i < state.holders; i++) {
        state.counts[i] = count_of(point->x, i);
        state.starts[i] = start_of(point->x, i);
        state.int_counts[i] = wrap_to_int((uint64_t)state.counts[i]);
        state.int_starts[i] = wrap_to_int((uint64_t)state.starts[i]);
        if (!state.gathers)
            pattern_fill(block_of(i), memory_of(state.counts[i]), block_seed(point, i, 0), 0);
    }
    for (int i = 0; i < state.holders; i++)
        spoil_gap(block_of(i) + memory_of(state.counts[i]), gap_after(i));
    state.arguments = arguments_fingerprint();
}

static void setup(Point *point, bool gathers)
{
    const Config *config = &job.config;
    bool inter = config->comm == COMM_INTER;
    state.gathers = gathers;
    state.large = gatherv_params(config)->addressing == ADDRESSING_LARGE;
    if (state.large && MPI_VERSION < 4)
        give_up(KIND_UNSUPPORTED, "this MPI has no large-count (_c) calls");
    state.nonblocking = config->call == CALL_NONBLOCKING;
    state.array.sparse = gatherv_params(config)->fill == FILL_SPARSE;
    state.unit = share_unit(config);
    state.type = element_type(state.unit, false);
    int root = config->root == ROOT_LAST ? job.ranks - 1 : 0;
    bool is_root = job.rank == root;
    state.comm = inter ? intercommunicator(root == 0 ? 1 : root) : MPI_COMM_WORLD;
    state.root = !inter ? root : is_root ? MPI_ROOT : 0;
    state.holder = !inter ? job.rank : is_root ? -1 : job.rank - (job.rank > root);
    state.holders = is_root ? as_int(share_holders(config)) : 0;

    state.own_count = state.holder < 0 ? 0 : count_of(point->x, state.holder);
    char *share = buffer_get(&state.share, memory_of(state.own_count));
    spoil(share + memory_of(state.own_count), MARGIN_BYTES);
    if (gathers)
        pattern_fill(share, memory_of(state.own_count), block_seed(point, state.holder, 0), 0);
    if (is_root)
        setup_root(point);
}

static void setup_gather(Point *point)
{
    setup(point, true);
}

static void setup_scatter(Point *point)
{
    setup(point, false);
}

static void prepare(Point *point)
{
    (void)point;
    if (!state.gathers)
        spoil(state.share.data, memory_of(state.own_count));
    for (int i = 0; state.gathers && i < state.holders; i++)
        spoil(block_of(i), memory_of(state.counts[i]));
}

#define CALL(...) CALL_AND_WAIT(state.nonblocking, __VA_ARGS__, state.root, state.comm)

static void call(Point *point)
{
    (void)point;
    char *share = state.share.data, *array = state.array.data;
    MPI_Datatype type = state.type;
    int count = wrap_to_int((uint64_t)state.own_count);
    if (!state.large && state.gathers)
        CALL(MPI_Gatherv, MPI_Igatherv, share, count, type, array, state.int_counts,
             state.int_starts, type);
    else if (!state.large)
        CALL(MPI_Scatterv, MPI_Iscatterv, array, state.int_counts, state.int_starts, type, share,
             count, type);
#if MPI_VERSION >= 4
    else if (state.gathers)
        CALL(MPI_Gatherv_c, MPI_Igatherv_c, share, state.own_count, type, array, state.counts,
             state.starts, type);
    else
        CALL(MPI_Scatterv_c, MPI_Iscatterv_c, array, state.counts, state.starts, type, share,
             state.own_count, type);
#endif
}

static void expect_share(const Point *point, const char *data, MPI_Count count, int holder,
                         bool received, uint64_t gap)
{
    char what[48];
    snprintf(what, sizeof what, received ? "share %d" : "share %d in the send buffer", holder);
    if (received)
        expect_elements(data, state.unit, (uint64_t)count, block_seed(point, holder, 0), what);
    else
        expect_pattern(data, memory_of(count), block_seed(point, holder, 0), 0, what);
    expect_gap(data + memory_of(count), gap, "the margin after a share");
}

static void verify(Point *point)
{
    if (state.holders > 0 && arguments_fingerprint() != state.arguments)
        fail(OUTCOME_WRONG, "rank %d: the call has changed its counts or displacements", job.rank);
    expect_share(point, state.share.data, state.own_count, state.holder, !state.gathers,
                 MARGIN_BYTES);
    for (int i = 0; i < state.holders; i++)
        expect_share(point, block_of(i), state.counts[i], i, state.gathers, gap_after(i));
}

static void teardown(Point *point)
{
    (void)point;
    if (state.comm != MPI_COMM_WORLD)
        CHECK(MPI_Comm_free(&state.comm));
}

const Body gatherv_body = {setup_gather, prepare, call, verify, .teardown = teardown};
const Body scatterv_body = {setup_scatter, prepare, call, verify, .teardown = teardown};
