#include "support/buffer.h"

#include "common/node.h"
#include "support/failure.h"
#include "support/job.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define HUGE_ALIGNMENT (2 * MIB)
/* Smaller points are timed on the pages that an application gets. Larger ones are dominated by
 * first touch, which huge pages make several times faster. */
#define HUGE_FROM_BYTES (64 * MIB)
#define ROOM_TO_GROW (64 * GIB)

static bool wants_huge, got_huge;

void buffers_choose_pages(uint64_t total_bytes)
{
    wants_huge =
        job.pages == PAGES_HUGE || (job.pages == PAGES_AUTO && total_bytes >= HUGE_FROM_BYTES);
    got_huge = false;
}

uint64_t buffers_page_bytes(void)
{
    /* The advice is only advice: ask the kernel whether it has followed it. */
    static uint64_t huge_page_bytes;
    if (got_huge && !huge_page_bytes && proc_number("/proc/self/smaps_rollup", "AnonHugePages:"))
        huge_page_bytes = proc_number("/sys/kernel/mm/transparent_hugepage/hpage_pmd_size", "");
    return got_huge && huge_page_bytes ? huge_page_bytes : (uint64_t)getpagesize();
}

static bool reserve(Buffer *buffer, uint64_t capacity)
{
    uint64_t below = buffer->guard + HUGE_ALIGNMENT;
    buffer->capacity = capacity;
    buffer->mapped = below + capacity + 2 * HUGE_ALIGNMENT;
    buffer->mapping =
        mmap(NULL, buffer->mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (buffer->mapping == MAP_FAILED)
        return false;
    buffer->data = (char *)round_up((uintptr_t)buffer->mapping + below, HUGE_ALIGNMENT);
    buffer->usable = 0;
    if (buffer->huge)
        madvise(buffer->data, capacity, MADV_HUGEPAGE);
    else if (buffer->sparse || job.pages == PAGES_NORMAL)
        madvise(buffer->data, capacity, MADV_NOHUGEPAGE);
    return true;
}

static _Noreturn void out_of_memory(const Buffer *buffer, uint64_t bytes)
{
    /* An application would need the data, but neither a guard nor a sparse range. */
    if (buffer->sparse || buffer->guard)
        give_up(KIND_CEILING, "the probe cannot reserve %" PRIu64 " bytes of address space: %s",
                bytes + buffer->guard, strerror(errno));
    fail(OUTCOME_OOM, "rank %d cannot allocate %" PRIu64 " bytes: %s", job.rank, bytes,
         strerror(errno));
}

char *buffer_get(Buffer *buffer, uint64_t bytes)
{
    bool huge = wants_huge && !buffer->sparse;
    got_huge |= huge;
    uint64_t needed = round_up(bytes + MARGIN_BYTES, huge ? HUGE_ALIGNMENT : 64 * KIB);
    if (needed > buffer->capacity || huge != buffer->huge) {
        if (buffer->mapping)
            munmap(buffer->mapping, buffer->mapped);
        buffer->huge = huge;
        struct rlimit address_space;
        getrlimit(RLIMIT_AS, &address_space);
        if (!reserve(buffer, needed + (address_space.rlim_cur == RLIM_INFINITY ? ROOM_TO_GROW : 0)))
            out_of_memory(buffer, bytes);
    } else if (buffer->sparse) {
        madvise(buffer->data, buffer->usable, MADV_DONTNEED);
    }
    if (needed > buffer->usable) {
        if (mprotect(buffer->data, needed, PROT_READ | PROT_WRITE) != 0)
            out_of_memory(buffer, bytes);
        buffer->usable = needed;
    }
    return buffer->data;
}

void *table_renew(void *old, uint64_t count, uint64_t entry_bytes)
{
    free(old);
    void *table = calloc(larger(count, 1), entry_bytes);
    if (!table)
        give_up(KIND_CEILING, "the probe has no memory for a table of %" PRIu64, count);
    return table;
}
