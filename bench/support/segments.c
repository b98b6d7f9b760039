/* Notes the shared-memory files that the MPI library makes. They are too short-lived to be found
 * by looking, so the program defines the libc functions that make them. What any other code makes,
 * such as a profiler's log, is passed on unnoted. */
#undef _FORTIFY_SOURCE /* it would define open() itself */
#undef _FILE_OFFSET_BITS
#include "common/leftovers.h"
#include "support/interpose.h"
#include "support/job.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define SHM_FOLDER "/dev/shm/"
#define CALLER __builtin_return_address(0)

static bool is_mpi_code(const void *caller)
{
    static const char *const names[] = {
        "*/libmpi.*", "*/libmpich*", "*/libmpi_*",   "*/libopen-*", "*/mca_*",   "*/libmca_*",
        "*/libuc?.*", "*/libuct_*",  "*/libfabric*", "*-fi.so*",    "*/libpsm*", "*/libpmix*",
    };
    Dl_info code;
    if (!job.token || !dladdr(caller, &code) || !code.dli_fname)
        return false;
    const char *file = strrchr(code.dli_fname, '/');
    for (size_t i = 0; file && i < COUNT_OF(names); i++)
        if (fnmatch(names[i], file, 0) == 0)
            return true;
    return false;
}

static bool expects(const void *caller, const char *path, int flags)
{
    if (!(flags & O_CREAT) || strncmp(path, SHM_FOLDER, strlen(SHM_FOLDER)) != 0 ||
        !is_mpi_code(caller) || access(path, F_OK) == 0)
        return false;
    leftovers_expect_file(job.token, path);
    return true;
}

static int noted(bool expected, int descriptor)
{
    if (expected)
        leftovers_note_file(job.token, descriptor);
    return descriptor;
}

int open(const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode =
        (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    bool expected = expects(CALLER, path, flags);
    static __typeof__(&open) libc_open;
    if (!libc_open)
        libc_open = NEXT(open);
    return noted(expected, libc_open(path, flags, mode));
}

int shm_open(const char *name, int flags, mode_t mode)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, SHM_FOLDER "%s", name);
    bool expected = expects(CALLER, path, flags);
    return noted(expected, NEXT(shm_open)(name, flags, mode));
}

/* The name must be noted before the file exists, so it is chosen here. MPICH turns to /tmp where
 * /dev/shm fails. */
static int make_temporary(const void *caller, char *template)
{
    size_t length = strlen(template);
    if (*template != '/' || length < 6 || strcmp(template + length - 6, "XXXXXX") != 0 ||
        !is_mpi_code(caller))
        return NEXT(mkstemp)(template);
    static unsigned serial;
    int descriptor;
    do {
        snprintf(template + length - 6, 7, "%06x",
                 ((unsigned)getpid() * 4099 + serial++) & 0xffffff);
        if (access(template, F_OK) == 0) {
            descriptor = -1;
            errno = EEXIST;
            continue;
        }
        leftovers_expect_file(job.token, template);
        descriptor = noted(true, NEXT(open)(template, O_RDWR | O_CREAT | O_EXCL, 0600));
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

int mkstemp(char *template)
{
    return make_temporary(CALLER, template);
}

int mkstemp64(char *template)
{
    return make_temporary(CALLER, template);
}
