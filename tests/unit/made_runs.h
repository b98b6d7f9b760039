/* Runs that never met an MPI, and what `predict` says about them. */
#pragma once

#include "predict/prediction.h"

typedef struct {
    const char *probe, *params; /* those that differ from the defaults */
    guint64 nodes, ppn;         /* 0 for the one that grows */
    guint64 to, fails_from;     /* 0 for no failure */
    const char *cause, *rlimits;
    guint64 glitch;   /* it fails once at this value */
    gboolean stopped; /* the run ends with its first failure */
    gboolean emulated, unsupported;
    void (*measure)(Trial *trial); /* fills in a pass's measurements */
} MadeSeries;

/* Runs the real search on each of the series, which end at a NULL probe. */
Run *made_run(const MadeSeries *made);

/* The row for these options of `predict`, which must be there. `run` may be NULL. */
Forecast made_forecast(const Run *run, const char *options, const char *limit);
gboolean made_has_row(const Run *run, const char *options, const char *limit);
/* The message with which `predict` refuses the options; interned. */
const char *made_refusal(const char *options);
