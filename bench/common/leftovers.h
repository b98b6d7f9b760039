/* What a launch keeps on each of its nodes: notes, as symbolic links in /dev/shm that are named
 * after its token. They tell what to clear away if the ranks cannot, and nothing else is touched.
 */
#ifndef LEFTOVERS_H
#define LEFTOVERS_H

#include <stdbool.h>

/* This process is a rank. The first on a node also notes the kernel's count of OOM kills. */
void leftovers_note_rank(const char *token);
/* Whether no other rank on this node has asked before. */
bool leftovers_first_to_fail(const char *token);

/* An MPI library removes a shared-memory file's name only after all ranks have mapped it, so a
 * crash can leave one behind. It is noted before it exists, and again once it does, or has failed
 * to with a descriptor below 0. */
void leftovers_expect_file(const char *token, const char *path);
void leftovers_note_file(const char *token, int descriptor);

/* After a clean end: this rank's notes and files. */
void leftovers_remove_own(const char *token);
/* Once the ranks are dead: all of the launch's. Returns whether the kernel has killed any process
 * on this node for lack of memory since the first rank started. */
bool leftovers_remove(const char *token);

#endif
