/* Short-lived helpers such as mpicc, squeue and bash. */
#pragma once

#include <glib.h>

/* Runs it to the end and returns its standard output. If it cannot start or fails, the error
 * holds what it printed. `envp` may be NULL; the program is looked up on its PATH. After so many
 * seconds it is killed, with all that it has started. */
char *tool_output_within(double seconds, const char *const *argv, char **envp, GError **error);
/* With ten minutes, for a tool that has work to do. */
char *tool_output(const char *const *argv, char **envp, GError **error);

/* The absolute path of a program on envp's PATH, or of one given with a slash; interned, or NULL.
 */
const char *find_program(const char *name, char **envp);

/* The one that `make deps` has installed, as it does where the system's is too old; else the one on
 * PATH, or NULL. */
const char *find_gnuplot(void);

/* Appends copies of NULL-ended words. */
void add_words(GPtrArray *argv, const char *const *words);
