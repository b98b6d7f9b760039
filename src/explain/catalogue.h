/* The known causes of MPI failures: shipped as data, and extended by a site. */
#pragma once

#include "explain/cause.h"

/* The cause of a call whose int arguments the probe has wrapped on purpose. */
#define CAUSE_INT_OVERFLOW "int-overflow"
/* The cause of an `oom` outcome. */
#define CAUSE_OUT_OF_MEMORY "out-of-memory"
/* The cause of right data with a wrong count in the status. */
#define CAUSE_STATUS_COUNT "status-count"

/* The shipped causes, then mpilimits/causes.ini in each XDG configuration folder, then the files
 * in $MPILIMITS_CAUSES. Later files extend or override earlier ones. */
Catalogue *catalogue_load(GError **error);
void catalogue_free(Catalogue *catalogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, catalogue_free)

/* NULL for an unknown id. */
const Cause *catalogue_find(const Catalogue *catalogue, const char *id);

/* The remedies (strings) that apply to the MPI with this MPI_Get_library_version() text, or all
 * of them for NULL. */
GStrv cause_remedies(const Cause *cause, const char *mpi_version);

/* The first of those without its source, interned; or NULL. */
const char *cause_first_remedy(const Cause *cause, const char *mpi_version);

/* The same for one series: a remedy that does not fit its probe and params is passed over. */
const char *cause_series_remedy(const Cause *cause, const char *mpi_version, const char *probe,
                                const char *params);

/* Whose fault it is, as a sentence for a reader; NULL where that is unknown. */
const char *cause_blame_sentence(const Cause *cause);

/* The commands that measure this limit; empty where no probe does. */
const char *const *cause_commands(const Cause *cause);

/* The cause of a failed launch, or NULL. `log` may hold any bytes. *evidence gets the most telling
 * line of the log, also without a cause, or NULL when no line tells anything. */
const Cause *catalogue_diagnose(const Catalogue *catalogue, const Circumstances *failure,
                                const char *log, gsize length, char **evidence);
