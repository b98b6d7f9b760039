/* Other code inside a rank or the driver. The variables:
 *   PROFILER_LOG   a template for mkstemp: each rank writes a log there, as a site's profiler might
 *   COUNT_CREATES  a file that gets a byte for each attempt to create a failure's record
 *   NO_LOCKS       file locks are granted to all, as where they do not reach across nodes
 *   HOLD_IN_INIT   a file that is made when a rank stops for good, just before the MPI would remove
 *   HOLD_AT        its first shared-memory "file" or System V "segment" */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/shm.h>
#include <unistd.h>

#define NEXT(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static bool has_begun_init;

static void append_byte(const char *path)
{
    FILE *file = fopen(path, "a");
    if (!file || fputc('x', file) == EOF || fclose(file) != 0)
        abort();
}

int MPI_Init_thread(int *argc, char ***argv, int wanted, int *provided)
{
    char *template = getenv("PROFILER_LOG");
    if (template && write(mkstemp(template), "profile\n", 8) != 8)
        abort();
    has_begun_init = true;
    return NEXT(MPI_Init_thread)(argc, argv, wanted, provided);
}

int open(const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    const char *counter = getenv("COUNT_CREATES");
    if (counter && (flags & O_CREAT) && strstr(path, ".fail"))
        append_byte(counter);
    return NEXT(open)(path, flags, mode);
}

int fcntl(int descriptor, int command, ...)
{
    va_list arguments;
    va_start(arguments, command);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (getenv("NO_LOCKS") && (command == F_SETLK || command == F_OFD_SETLK))
        return 0;
    return NEXT(fcntl)(descriptor, command, argument);
}

static void hold(const char *kind)
{
    const char *sign = getenv("HOLD_IN_INIT"), *at = getenv("HOLD_AT");
    if (!has_begun_init || !sign || !at || strcmp(at, kind) != 0)
        return;
    append_byte(sign);
    for (;;)
        pause();
}

/* Each is the step with which a library would have got rid of its segment. */
int unlink(const char *path)
{
    if (strncmp(path, "/dev/shm/", 9) == 0 && !strstr(path, "mpilimits-"))
        hold("file");
    return NEXT(unlink)(path);
}

int shmctl(int id, int command, struct shmid_ds *status)
{
    if (command == IPC_RMID)
        hold("segment");
    return NEXT(shmctl)(id, command, status);
}
