/* The known causes of MPI failures: shipped as data, and extended by a site. */
#pragma once

#include <glib.h>

typedef struct Catalogue Catalogue;

typedef struct {
    char *id;          /* the value of thresholds.csv's `cause` */
    char *title;       /* a few words */
    char *explanation; /* plain sentences */
    char *blame;       /* application, library, system or unknown */
    gboolean setup;    /* a problem of the set-up, such as a refused step: never a threshold */
} Cause;

/* The cause of a call whose int arguments the probe has wrapped on purpose. */
#define CAUSE_INT_OVERFLOW "int-overflow"
/* The cause of an `oom` outcome. */
#define CAUSE_OUT_OF_MEMORY "out-of-memory"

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

/* The commands that measure this limit; empty where no probe does. */
const char *const *cause_commands(const Cause *cause);

/* A failed point, for causes that print nothing and are known by their circumstances. */
typedef struct {
    const char *probe;
    const char *params; /* as in the CSV files */
    const char *outcome, *phase;
    guint64 x;
    const char *mpi_version;
    const char *message; /* the failing rank's own account, or "" */
    guint64 nodes;
} Circumstances;

/* The cause of a failed launch, or NULL. `log` may hold any bytes. *evidence gets the most telling
 * line of the log, also without a cause, or NULL when no line tells anything. */
const Cause *catalogue_diagnose(const Catalogue *catalogue, const Circumstances *failure,
                                const char *log, gsize length, char **evidence);
