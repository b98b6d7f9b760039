#include "peers.h"

#include "store.h"

#define RECENT_BITS 14
#define PAIR_BITS 20
#define RANK_BITS 21

_Static_assert(SITES_MAX <= 1 << (32 - RANK_BITS), "a pair is kept in 32 bits");

/* Translating a rank is slow, so what has been counted is remembered as the program names it. */
typedef struct {
    Word handle;
    const CallSite *site;
    int rank;
    uint64_t age;
} Recent;

static Recent recent[1 << RECENT_BITS];
static uint32_t pairs[1 << PAIR_BITS], pair_count; /* a site and a rank of MPI_COMM_WORLD */
static uint32_t counts[SITES_MAX];

static bool is_news(const CallSite *site, Word handle, int rank)
{
    Recent *slot =
        &recent[(slot_of((Word)site + handle, RECENT_BITS) + (uint32_t)rank) % (1 << RECENT_BITS)];
    if (rank < 0 || (slot->site == site && slot->handle == handle && slot->rank == rank &&
                     slot->age == handle_age))
        return false;
    *slot = (Recent){handle, site, rank, handle_age};
    return true;
}

static void count_pair(CallSite *site, int peer)
{
    uint32_t index = (uint32_t)(site - record->sites);
    uint32_t pair = index << RANK_BITS | ((uint32_t)peer + 1) % (1 << RANK_BITS);
    uint32_t at = slot_of(pair, PAIR_BITS);
    while (pairs[at] && pairs[at] != pair)
        at = (at + 1) % (1 << PAIR_BITS);
    if (pairs[at])
        return;
    if (pair_count >= (1 << PAIR_BITS) / 4 * 3) {
        record->saturated = true;
        return;
    }
    pairs[at] = pair;
    pair_count++;
    store_peak(site, PEAK_PEERS, ++counts[index]);
}

static void count_peer(CallSite *site, int peer)
{
    if (peer != record->rank && peer >= 0) {
        count_pair(&record->sites[WHOLE_RANK], peer);
        count_pair(site, peer);
    }
}

/* Frees the group. A rank beyond it is the program's own error to meet. */
static void count_member(CallSite *site, MPI_Group group, int rank)
{
    MPI_Group world;
    int size = 0, peer = MPI_UNDEFINED;
    mpi.Group_size(group, &size);
    if (rank < size && mpi.Comm_group(mpi.world, &world) == MPI_SUCCESS) {
        mpi.Group_translate_ranks(group, 1, &rank, world, &peer);
        mpi.Group_free(&world);
    }
    mpi.Group_free(&group);
    count_peer(site, peer);
}

void peers_add(CallSite *site, MPI_Comm comm, int rank)
{
    if (!is_news(site, (Word)comm, rank) || !comm || comm == mpi.no_comm)
        return;
    MPI_Group group;
    int inter = 0;
    if (comm == mpi.world)
        count_peer(site, rank < record->ranks ? rank : -1);
    else if (mpi.Comm_test_inter(comm, &inter) == MPI_SUCCESS &&
             (inter ? mpi.Comm_remote_group : mpi.Comm_group)(comm, &group) == MPI_SUCCESS)
        count_member(site, group, rank);
}

void peers_add_target(CallSite *site, MPI_Win window, int rank)
{
    MPI_Group group;
    if (is_news(site, (Word)window, rank) && window && window != mpi.no_window &&
        mpi.Win_get_group(window, &group) == MPI_SUCCESS)
        count_member(site, group, rank);
}

void peers_at_least(CallSite *site, int count)
{
    uint64_t peers = (uint64_t)(count < record->ranks ? count : record->ranks - 1);
    store_peak(site, PEAK_PEERS, peers);
    store_peak(&record->sites[WHOLE_RANK], PEAK_PEERS, peers);
}
