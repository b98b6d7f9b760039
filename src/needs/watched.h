/* What one watched run of a job has used, as its folder keeps it. Strings are interned. */
#pragma once

#include "needs/laws.h"

#include <glib.h>

#define WATCHED_FILE "job.json"
#define WATCHED_FORMAT 1

/* The peak of one quantity at one call site, over all ranks. */
typedef struct {
    const char *call_site;   /* "output.f90:212"; "" for the peaks of a whole rank */
    const char *function;    /* that holds the call site, or "" */
    const char *called_from; /* the program's own line, where the call site is a library's */
    const char *call, *form, *quantity;
    guint64 peak, usual; /* of the highest rank; and of the median one, for a whole rank */
    guint64 grown;       /* how much of the peak came bit by bit, up to the end of the run */
    guint64 calls;
    gboolean wrapped; /* an int had overflowed, and the peak is the least that it stood for */
} Usage;

typedef struct {
    const char *folder;
    const char *mpi_option; /* the --mpi that names its MPI, or "" */
    const char *mpi_version;
    guint64 size, steps; /* the user's measures; 0 where not given */
    guint64 ranks, ppn;  /* 0 until its records have been read */
    gboolean complete;   /* all ranks were seen, and came as far as MPI_Finalize */
    gboolean saturated;  /* see Record */
    GArray *usages;
} WatchedJob;

#define USAGE_AT(job, i) (&g_array_index((job)->usages, Usage, i))

WatchedJob *watched_new(const char *folder);
void watched_free(gpointer job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WatchedJob, watched_free)

gboolean watched_save(const WatchedJob *job, GError **error);
/* A missing or damaged file is bad input. */
WatchedJob *watched_load(const char *folder, GError **error);

/* "output.f90:212, MPI_Gatherv", with the library between them where there is one. */
const char *usage_place(const Usage *usage);
/* The same for one quantity at one call site in any run. */
const char *usage_key(const Usage *usage);

#define JOB_AT(jobs, i) ((const WatchedJob *)(jobs)->pdata[i])
Scale job_scale(const WatchedJob *job);
