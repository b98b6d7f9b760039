/* The job that a prediction is about, and the machine that it will run on. 0 is "not given". */
#pragma once

#include "needs/outlook.h"

#define TYPED_NEEDS_MAX 64
#define STAGES_MAX 8

/* Values for today's job and for later ones. A single one holds for all. */
typedef struct {
    guint64 at[STAGES_MAX];
    guint count;
} Stages;

typedef struct {
    guint64 nodes, ppn;
    guint64 field; /* its cells, or its bytes */
    gboolean field_in_bytes;
    const char *datatype, *addressing; /* of the field; NULL where not given */
    Need needs[TYPED_NEEDS_MAX];
    guint need_count;
    guint64 nofile, memlock, memory, queue_pairs;
    const char *mpi, *setting;             /* which of a run's; NULL where not given */
    const char *watched[WATCHED_RUNS_MAX]; /* folders */
    guint watched_count;
    guint64 size, steps;
    Stages node_stages, size_stages; /* `nodes` and `size` are the last of them */
} Target;

/* The need of gathering a field, without its amount. */
extern const Need field_need;

guint64 target_ranks(const Target *target);
guint target_stages(const Target *target);
/* With the nodes and size of one stage. */
Target target_at_stage(const Target *target, guint stage);

/* Parses a command line that takes the target's options beside its own. Where --workload names a
 * file, the options override it. *given tells whether there is a target at all. */
gboolean target_parse(int *argc, char ***argv, const char *arguments, const char *summary,
                      const GOptionEntry *own_options, Target *target, gboolean *given,
                      GError **error);
gboolean target_read_file(Target *target, const char *path, GError **error);
