/* Whether a job will fit: a row for each limit. Strings are interned. */
#pragma once

#include "explain/catalogue.h"
#include "journal/thresholds.h"
#include "predict/target.h"

/* Further beyond the measured layouts than this, nothing is said to fit. */
#define TRUSTED_FACTOR 4
/* A need above this share of a limit is at risk. */
#define RISK_SHARE 0.9

typedef enum {
    VERDICT_FAILS,
    VERDICT_AT_RISK,
    VERDICT_UNKNOWN,
    VERDICT_FITS,
    VERDICT_ESTIMATE
} Verdict;
typedef enum { BASIS_NONE, BASIS_MEASURED, BASIS_DERIVED, BASIS_EXTRAPOLATED } Basis;
extern const char *const verdict_names[], *const basis_names[];

/* Numbers are 0 where there is none. */
typedef struct {
    const char *limit, *unit;
    Verdict verdict;
    Basis basis;
    Range need;
    double capacity;
    guint64 last_ok, first_fail;           /* of the probe's axis */
    guint64 safe_nodes, failing_nodes;     /* safe up to, and certain to fail by */
    double beyond;                         /* the job's layout over the largest that was measured */
    const char *detail, *remedy, *command; /* the command would measure it; all may be NULL */
    const WatchedNeed *watched;            /* or NULL */
    double failing_size, failing_steps;    /* from which that need is beyond the capacity */
    gboolean minor;                        /* so far from any limit that only the CSV has it */
} Forecast;

typedef struct {
    Target *target; /* its own, for one stage */
    const Run *run; /* may be NULL */
    const Catalogue *catalogue;
    const char *mpi, *setting;
    GPtrArray *rows; /* const Threshold *: the lowest of each series of that MPI and setting */
    GArray *forecasts;
    Outlook *outlook;   /* of the watched runs, or NULL; the last stage owns it */
    Scale scale;        /* of the job, for those */
    GPtrArray *earlier; /* Prediction: the stages before this one, if it is the last */
} Prediction;

#define FORECAST_AT(prediction, i) (&g_array_index((prediction)->forecasts, Forecast, i))

/* Adds it, without the advice that its verdict does not call for. */
void prediction_add(Prediction *prediction, Forecast forecast);
const char *prediction_remedy(const Prediction *prediction, const char *cause);
/* A row of the run, as a sentence. */
const char *prediction_quote(const Prediction *prediction, const Threshold *row);

/* Appends a sentence to the detail. */
void forecast_say(Forecast *forecast, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* For one that rests on a layout `factor` times smaller than the job's. */
void forecast_stretch(Forecast *forecast, double factor, guint64 measured_ranks);

/* It fails if all of the range is beyond the capacity, and is at risk if any of it is near. */
Verdict verdict_by_capacity(Range need, double capacity);
