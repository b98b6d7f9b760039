#include "support/records.h"

#include "support/failure.h"
#include "support/job.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define TICK_SECONDS 0.2

bool point_miscounted;
static int descriptor = -1;

double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void records_open(void)
{
    if (job.rank != 0 || descriptor >= 0)
        return;
    int opened = job.records ? open(job.records, O_WRONLY | O_APPEND) : dup(STDOUT_FILENO);
    if (opened < 0)
        give_up(KIND_MISLAUNCHED, "cannot write %s (do all nodes see that folder?): %s",
                job.records, strerror(errno));
    /* An open descriptor above the limit stays usable and takes no slot from the library. */
    uint64_t limit = job.descriptor_limit;
    descriptor = fcntl(opened, F_DUPFD_CLOEXEC, (int)smaller(limit ? limit : 1000, INT32_MAX));
    if (descriptor < 0)
        descriptor = opened;
    else
        close(opened);
}

int records_descriptor(void)
{
    return descriptor;
}

void record(const char *format, ...)
{
    if (job.rank != 0)
        return;
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line - 1, format, arguments);
    va_end(arguments);
    size_t length = strlen(line);
    line[length++] = '\n';
    if (write(descriptor, line, length) != (ssize_t)length)
        give_up(KIND_MISLAUNCHED, "cannot write the records: %s", strerror(errno));
}

void records_flush(void)
{
    if (job.rank == 0 && job.remote)
        fdatasync(descriptor);
}

void record_tick(void)
{
    static double last;
    if (now() - last < TICK_SECONDS)
        return;
    last = now();
    record("tick");
    if (job.rank == 0 && job.remote)
        sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
}

void enter_phase(Phase phase)
{
    current_phase = phase;
    record("phase %s", phase_names[phase]);
}
