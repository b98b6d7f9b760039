#include "store.h"

#include "library.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

/* The rest is kept for one site without a place for each function. */
#define PLACED_SITES_MAX (SITES_MAX - 400)
#define TEXT_MAX 1000

Record *record;

/* Appending is atomic among the processes of one node, and real zeros make sure of the space, so
 * that a full disk cannot fault a later store. */
static Record *append_record(int file)
{
    struct rlimit limit;
    errno = EFBIG;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 &&
        (rlim_t)lseek(file, 0, SEEK_END) + sizeof(Record) > limit.rlim_cur)
        return MAP_FAILED;
    void *zeros = mmap(NULL, sizeof(Record), PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    errno = ENOSPC;
    bool written = write(file, zeros, sizeof(Record)) == sizeof(Record) && fdatasync(file) == 0;
    munmap(zeros, sizeof(Record));
    off_t start = lseek(file, 0, SEEK_CUR) - (off_t)sizeof(Record);
    return written ? mmap(NULL, sizeof(Record), PROT_READ | PROT_WRITE, MAP_SHARED, file, start)
                   : MAP_FAILED;
}

bool store_open(void)
{
    struct utsname system;
    uname(&system);
    char path[PATH_MAX];
    const char *own = own_path(), *name = strrchr(own, '/');
    snprintf(path, sizeof path, "%.*s/%s" RECORD_SUFFIX, name ? (int)(name - own) : 0, own,
             system.nodename);
    /* It stays open: NFS sends the pages to the server when the rank's end closes it. */
    int file = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    Record *mapped = file < 0 ? MAP_FAILED : append_record(file);
    if (mapped == MAP_FAILED) {
        fprintf(stderr, "mpilimits: this rank is not watched: %s: %s\n", path, strerror(errno));
        if (file >= 0)
            close(file);
        return false;
    }
    record = mapped;
    record->site_count = WHOLE_RANK + 1;
    record->text_bytes = 1;
    record->magic = RECORD_MAGIC;
    return true;
}

uint32_t store_text(const char *text)
{
    uint32_t at = 0, length = (uint32_t)strnlen(text, TEXT_MAX);
    for (; at < record->text_bytes; at += (uint32_t)strlen(record->text + at) + 1)
        if (strncmp(record->text + at, text, TEXT_MAX) == 0)
            return at;
    if (at + length >= TEXT_BYTES) {
        record->saturated = true;
        return 0;
    }
    memcpy(record->text + at, text, length);
    record->text_bytes += length + 1;
    return at;
}

CallSite *store_site(Call *call, Place place, Place caller)
{
    for (uint8_t i = 0; call->signature[i]; i++)
        if (call->signature[i] != '.')
            call->at[call->signature[i] - 'A'] = i + 1;
    uint32_t name = store_text(call->name);
    CallSite *site = record->sites + WHOLE_RANK + 1;
    for (; site < record->sites + record->site_count; site++)
        if (site->call == name && memcmp(&site->place, &place, sizeof place) == 0 &&
            memcmp(&site->caller, &caller, sizeof caller) == 0)
            return site;
    if (record->site_count == SITES_MAX)
        return NULL;
    if (record->site_count >= PLACED_SITES_MAX && (place.file || place.offset || place.line)) {
        record->saturated = true;
        return store_site(call, (Place){0}, (Place){0});
    }
    *site = (CallSite){name, store_text(call->form), place, .caller = caller};
    record->site_count++;
    return site;
}

void store_sample_memory(void)
{
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) == 0)
        record->memory = (uint64_t)usage.ru_maxrss * 1024;
}
