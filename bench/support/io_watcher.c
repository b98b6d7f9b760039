#include "support/io_watcher.h"

#include "common/node.h"
#include "support/job.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#define WATCHING_RANKS 64
#define WATCH_MICROSECONDS 250000
/* More than the watcher's own reading of /proc. */
#define PROGRESS_BYTES 2048

/* One long read() moves only the second pair of counters before it returns. */
static uint64_t bytes_of_io(void)
{
    static const char *const counters[] = {"rchar:", "wchar:", "read_bytes:", "write_bytes:"};
    uint64_t total = 0;
    for (size_t i = 0; i < COUNT_OF(counters); i++)
        total += proc_number("/proc/self/io", counters[i]);
    return total;
}

static void *watch_io(void *unused)
{
    for (uint64_t before = bytes_of_io(); usleep(WATCH_MICROSECONDS) <= 0;) {
        uint64_t after = bytes_of_io();
        if (after - before > PROGRESS_BYTES)
            utimensat(AT_FDCWD, job.records, NULL, 0);
        before = after;
    }
    return unused;
}

void io_watcher_start(void)
{
    /* A sample of the ranks, so that the file server's load does not grow with the job. */
    int spacing = (job.ranks + WATCHING_RANKS - 1) / WATCHING_RANKS;
    pthread_t watcher;
    if (job.records && job.rank % spacing == 0)
        pthread_create(&watcher, NULL, watch_io, NULL);
}
