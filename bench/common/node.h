/* The node that this process runs on: what it has, and what a launch has left on it. */
#ifndef NODE_H
#define NODE_H

#include <stdint.h>

/* The number after `key` on a line of a /proc or /sys file; 0 if there is none. */
uint64_t proc_number(const char *path, const char *key);

/* Available memory, or the tightest limit of this process's cgroups if that is smaller. */
uint64_t node_available_memory(void);
uint64_t node_oom_kills(void);
/* The CPUs that this process may run on. */
uint64_t node_usable_cores(void);

/* An MPI library removes a shared-memory file's name only after all ranks have mapped it, so a
 * crash can leave one behind. A rank notes each such file in a symbolic link beside it, named
 * after the launch's token and the file's inode; only files so noted are ever removed. */
void segment_note(const char *token, const char *path, int descriptor);
/* Removes the files noted under every token that starts with `token`, and the notes. */
void segments_remove(const char *token);

#endif
