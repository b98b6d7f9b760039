/* Damages RMA calls of bytes. With DAMAGE_BY set, DAMAGE_FROM counts live windows or regions.
 * DAMAGE=overwrite makes an accumulate replace. DAMAGE_CALL=get strikes the calls that read, not
 * those that write. */
#include "damage.h"

/* So that a stray byte lands in no other memory. */
#define SLACK_BYTES 16

static long live;
static const char stray = 1;
static char *changed_at_close;

static long size_of(int bytes, bool reads)
{
    if (reads != (getenv("DAMAGE_CALL") != NULL))
        return -1;
    return getenv("DAMAGE_BY") ? live : bytes;
}

int MPI_Win_create(void *base, MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, MPI_Win *win)
{
    live++;
    return PMPI_Win_create(base, size, unit, info, comm, win);
}

int MPI_Win_allocate(MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, void *base,
                     MPI_Win *win)
{
    live++;
    return PMPI_Win_allocate(size + SLACK_BYTES, unit, info, comm, base, win);
}

int MPI_Win_attach(MPI_Win win, void *base, MPI_Aint size)
{
    live++;
    return PMPI_Win_attach(win, base, size);
}

int MPI_Win_free(MPI_Win *win)
{
    live = 0;
    return PMPI_Win_free(win);
}

static int close_epoch(int code)
{
    if (changed_at_close)
        *changed_at_close ^= 4;
    changed_at_close = NULL;
    return code;
}

int MPI_Win_fence(int assertion, MPI_Win win)
{
    return close_epoch(PMPI_Win_fence(assertion, win));
}

int MPI_Win_unlock_all(MPI_Win win)
{
    return close_epoch(PMPI_Win_unlock_all(win));
}

/* These two return the count to move. */
static int damage_write(const void *data, int n, int target, MPI_Aint at, MPI_Win win)
{
    if (strikes("source", size_of(n, false)))
        changed_at_close = (char *)data + n - 1;
    if (strikes("beyond", size_of(n, false)))
        PMPI_Put(&stray, 1, MPI_BYTE, target, at + n, 1, MPI_BYTE, win);
    return n - strikes("result", size_of(n, false));
}

static int damage_read(void *data, int n)
{
    if (strikes("beyond", size_of(n, true)))
        changed_at_close = (char *)data + n;
    return n - strikes("result", size_of(n, true));
}

static int damage_window(int code, int n, int target, MPI_Aint at, MPI_Win win)
{
    if (strikes("source", size_of(n, true))) {
        PMPI_Win_flush(target, win);
        PMPI_Put(&stray, 1, MPI_BYTE, target, at, 1, MPI_BYTE, win);
    }
    return code;
}

int MPI_Put(const void *data, int n, MPI_Datatype type, int target, MPI_Aint at, int m,
            MPI_Datatype target_type, MPI_Win win)
{
    m = damage_write(data, n, target, at, win);
    return PMPI_Put(data, m, type, target, at, m, target_type, win);
}

int MPI_Accumulate(const void *data, int n, MPI_Datatype type, int target, MPI_Aint at, int m,
                   MPI_Datatype target_type, MPI_Op op, MPI_Win win)
{
    m = damage_write(data, n, target, at, win);
    return PMPI_Accumulate(data, m, type, target, at, m, target_type,
                           strikes("overwrite", n) ? MPI_REPLACE : op, win);
}

int MPI_Get(void *data, int n, MPI_Datatype type, int target, MPI_Aint at, int m,
            MPI_Datatype target_type, MPI_Win win)
{
    m = damage_read(data, m);
    int code = PMPI_Get(data, m, type, target, at, m, target_type, win);
    return damage_window(code, n, target, at, win);
}

int MPI_Rget(void *data, int n, MPI_Datatype type, int target, MPI_Aint at, int m,
             MPI_Datatype target_type, MPI_Win win, MPI_Request *request)
{
    m = damage_read(data, m);
    return damage_window(PMPI_Rget(data, m, type, target, at, m, target_type, win, request), n,
                         target, at, win);
}
