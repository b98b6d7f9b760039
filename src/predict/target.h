/* The job that a prediction is about, and the machine that it will run on. 0 is "not given". */
#pragma once

#include <glib.h>

typedef struct {
    guint64 nodes, ppn;
    guint64 field_cells;
    const char *datatype, *addressing; /* of the field; NULL where not given */
    guint64 windows, communicators, read_bytes;
    guint64 nofile, memlock, memory, queue_pairs;
    const char *mpi, *setting; /* which of a run's; NULL where not given */
} Target;

/* Parses a command line that takes the target's options beside its own. Where --workload names a
 * file, the options override it. *given tells whether there is a target at all. */
gboolean target_parse(int *argc, char ***argv, const char *arguments, const char *summary,
                      const GOptionEntry *own_options, Target *target, gboolean *given,
                      GError **error);
gboolean target_read_file(Target *target, const char *path, GError **error);
