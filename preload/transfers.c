/* Point-to-point, collective and one-sided calls. */
#include "blocks.h"
#include "kinds.h"
#include "objects.h"
#include "peers.h"
#include "store.h"

#include <string.h>

static void note_envelope(Visit *visit, char peer, char tag)
{
    int value = (int)argument(visit, tag);
    if (value != MPI_ANY_TAG)
        store_peak(visit->site, PEAK_TAG, store_unwrapped(visit->site, PEAK_TAG, value));
    peers_add(visit->site, (MPI_Comm)argument(visit, 'm'), (int)argument(visit, peer));
}

static void before_message(Visit *visit)
{
    note_block(visit, 'c', 't', 1);
    if (has(visit, 'p'))
        note_envelope(visit, 'p', 'g');
    if (has(visit, 'C'))
        note_block(visit, 'C', 'T', 1);
    if (has(visit, 'P'))
        note_envelope(visit, 'P', 'G');
}

/* For the signature .ctpgm. These are the cheapest calls, and a loop mostly repeats its last one.
 */
static void before_one_way(Visit *visit)
{
    static struct {
        Word words[5];
        uint64_t handle_age;
    } latest[SITES_MAX];
    const Word *words = visit->words + 1;
    __typeof__(*latest) *known = &latest[visit->site - record->sites];
    Word differs = known->handle_age ^ handle_age;
    for (int i = 0; i < 5; i++)
        differs |= known->words[i] ^ words[i];
    if (!differs)
        return;
    memcpy(known->words, words, sizeof known->words);
    known->handle_age = handle_age;
    before_message(visit);
}

static void before_rma(Visit *visit)
{
    MPI_Win window = (MPI_Win)argument(visit, 'x');
    if (has(visit, 'c')) {
        note_block(visit, 'c', 't', 1);
        note_block(visit, 'C', 'T', 1);
    }
    peers_add_target(visit->site, window, (int)argument(visit, 'p'));
    store_peak(visit->site, PEAK_OFFSET,
               times(store_unwrapped(visit->site, PEAK_OFFSET, (int64_t)argument(visit, 'o')),
                     objects_window_unit(window)));
}

/* The letters of one of a collective's two buffers. */
typedef struct {
    char buffer, count, count_each;
    Arrays arrays;
} Side;

static const Side sides[] = {{'b', 'c', 'e', {'v', 'd', 't', 'w'}},
                             {'B', 'C', 'E', {'V', 'D', 'T', 'W'}}};

static void count_neighbours(MPI_Comm comm, int rank, int blocks[2])
{
    int topology = MPI_UNDEFINED, weighted;
    mpi.Topo_test(comm, &topology);
    blocks[0] = 0;
    if (topology == MPI_CART && mpi.Cartdim_get(comm, &blocks[0]) == MPI_SUCCESS)
        blocks[0] *= 2;
    if (topology == MPI_GRAPH)
        mpi.Graph_neighbors_count(comm, rank, &blocks[0]);
    blocks[1] = blocks[0];
    if (topology == MPI_DIST_GRAPH)
        mpi.Dist_graph_neighbors_count(comm, &blocks[1], &blocks[0], &weighted);
}

static void note_side(Visit *visit, const Side *side, MPI_Comm comm, int blocks)
{
    if (has(visit, side->buffer) && argument(visit, side->buffer) == (Word)MPI_IN_PLACE) {
        visit->site->traits |= TRAIT_IN_PLACE;
        return;
    }
    bool direct = visit->call->flags & DIRECT, listed = has(visit, side->arrays.counts);
    if (has(visit, side->count)) {
        note_block(visit, side->count, side->arrays.type, 1);
        if (direct && has(visit, 'r'))
            peers_add(visit->site, comm, (int)argument(visit, 'r'));
        return;
    }
    if (listed)
        note_arrays(visit, side->arrays, blocks);
    else if (has(visit, side->count_each))
        note_block(visit, side->count_each, side->arrays.type, (uint64_t)blocks);
    for (int rank = 0; direct && rank < blocks; rank++)
        if (!listed || array_item(visit, side->arrays.counts, rank))
            peers_add(visit->site, comm, rank);
}

/* Arguments that do not matter on this rank may hold anything, and are not looked at. */
static void before_collective(Visit *visit)
{
    MPI_Comm comm = (MPI_Comm)argument(visit, 'm');
    unsigned flags = visit->call->flags;
    int inter = 0, rank = 0, blocks[2] = {0};
    if (!comm || comm == mpi.no_comm || mpi.Comm_test_inter(comm, &inter) != MPI_SUCCESS)
        return;
    mpi.Comm_rank(comm, &rank);
    /* A reduction has one datatype, and scatters within its own group. */
    bool reduces = !has(visit, 'T') && !has(visit, 'W');
    (inter && !reduces ? mpi.Comm_remote_size : mpi.Comm_size)(comm, &blocks[0]);
    blocks[1] = blocks[0];
    if (flags & NEIGHBOURS) {
        count_neighbours(comm, rank, blocks);
        peers_at_least(visit->site, blocks[0] > blocks[1] ? blocks[0] : blocks[1]);
    }
    visit->site->traits |= inter ? TRAIT_INTER : 0;
    int root = has(visit, 'r') ? (int)argument(visit, 'r') : 0;
    if (inter && root == MPI_PROC_NULL)
        return;
    bool is_root = root == (inter ? MPI_ROOT : rank), is_member = !inter || !is_root;
    if (flags & FROM_ROOT ? is_root : !(flags & TO_ROOT) || is_member)
        note_side(visit, &sides[0], comm, blocks[0]);
    if (flags & TO_ROOT ? is_root : !(flags & FROM_ROOT) || is_member)
        note_side(visit, &sides[1], comm, blocks[1]);
}

const Kind message_kind = {.before = before_message};
const Kind one_way_kind = {.before = before_one_way};
const Kind rma_kind = {.before = before_rma};
const Kind collective_kind = {.before = before_collective};
