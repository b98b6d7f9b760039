/* The environments of MPIs and settings. */
#pragma once

#include <glib.h>

/* `envp` after loading the modules and running the commands (strings) in one bash. */
GStrv environment_after(char **envp, const GPtrArray *modules, const GPtrArray *commands,
                        GError **error);

/* Appends what leads from one to the other: interned "KEY=VALUE" to set, and "KEY" to unset. */
void environment_changes(char **before, char **after, GPtrArray *changes);

/* Whether a "KEY=VALUE" steers an MPI or its transports, and is safe to record. */
gboolean is_mpi_variable(const char *assignment);
/* The assignment as it may be recorded: without its value, if that may be a secret. */
const char *recordable_assignment(const char *assignment);

/* Takes `envp`, and returns it without what points at an installed MPI. */
GStrv environment_without_mpi(GStrv envp);

/* Takes `envp`, and returns it without what sizes the job's own tasks. srun would apply that to
 * each of our steps, also where the MPI's launcher calls it. Outside Slurm nothing changes. */
GStrv environment_for_slurm_steps(GStrv envp);

/* Takes `envp`, and returns it fit for the probe program's modes that never call MPI_Init. */
GStrv environment_without_init(GStrv envp);
