#include "common/leftovers.h"

#include "common/node.h"

#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* After the token come "-oom", "-failed", "-PID-rank" and "-PID-INODE"; inode 0 is any. */
#define NOTE_PREFIX "/dev/shm/mpilimits-"

typedef struct {
    char text[256];
} Name;

static Name node_note(const char *token, const char *kind)
{
    Name name;
    snprintf(name.text, sizeof name.text, NOTE_PREFIX "%s-%s", token, kind);
    return name;
}

static Name rank_note(const char *token, const char *kind)
{
    Name name;
    snprintf(name.text, sizeof name.text, NOTE_PREFIX "%s-%d-%s", token, (int)getpid(), kind);
    return name;
}

/* False only if it exists: a full /dev/shm is for the MPI to find. */
static bool write_note(Name name, const char *text)
{
    return symlink(text, name.text) == 0 || errno != EEXIST;
}

void leftovers_note_rank(const char *token)
{
    char text[48];
    snprintf(text, sizeof text, "%" PRIu64, node_oom_kills());
    write_note(node_note(token, "oom"), text);
    snprintf(text, sizeof text, "%d %jd", (int)getpid(), (intmax_t)time(NULL));
    write_note(rank_note(token, "rank"), text);
}

bool leftovers_first_to_fail(const char *token)
{
    return write_note(node_note(token, "failed"), "yes");
}

void leftovers_expect_file(const char *token, const char *path)
{
    write_note(rank_note(token, "0"), path);
}

void leftovers_note_file(const char *token, int descriptor)
{
    int saved = errno;
    struct stat status;
    char inode[24];
    if (descriptor >= 0 && fstat(descriptor, &status) == 0) {
        snprintf(inode, sizeof inode, "%ju", (uintmax_t)status.st_ino);
        rename(rank_note(token, "0").text, rank_note(token, inode).text);
    } else {
        unlink(rank_note(token, "0").text);
    }
    errno = saved;
}

/* A System V segment is marked for removal only after it is made and attached. One without a key
 * and without users is beyond anyone's reach once its maker is dead. */
static void remove_segments_of(const char *rank)
{
    char *rest;
    long maker = strtol(rank, &rest, 10), since = strtol(rest, NULL, 10);
    struct shmid_ds segment;
    for (int index = shmctl(0, SHM_INFO, &segment); index >= 0; index--) {
        int id = shmctl(index, SHM_STAT, &segment);
        if (id >= 0 && segment.shm_cpid == maker && segment.shm_ctime >= since &&
            segment.shm_perm.__key == IPC_PRIVATE && segment.shm_nattch == 0)
            shmctl(id, IPC_RMID, NULL);
    }
}

static bool remove_notes(Name pattern, bool ranks_are_dead)
{
    bool oom_killed = false;
    glob_t notes = {0};
    glob(pattern.text, GLOB_NOSORT, NULL, &notes);
    for (size_t i = 0; i < notes.gl_pathc; i++) {
        const char *note = notes.gl_pathv[i], *kind = strrchr(note, '-') + 1;
        char text[PATH_MAX] = "";
        struct stat link, file;
        if (lstat(note, &link) != 0 || link.st_uid != geteuid() ||
            readlink(note, text, sizeof text - 1) <= 0)
            continue;
        uint64_t inode = strtoull(kind, NULL, 10);
        if (strcmp(kind, "oom") == 0)
            oom_killed = node_oom_kills() > strtoull(text, NULL, 10);
        else if (strcmp(kind, "rank") == 0 && ranks_are_dead)
            remove_segments_of(text);
        else if (*text == '/' && lstat(text, &file) == 0 && (inode == 0 || file.st_ino == inode))
            unlink(text);
        unlink(note);
    }
    globfree(&notes);
    return oom_killed;
}

void leftovers_remove_own(const char *token)
{
    remove_notes(rank_note(token, "*"), false);
    unlink(node_note(token, "oom").text);
}

bool leftovers_remove(const char *token)
{
    return remove_notes(node_note(token, "*"), true);
}
