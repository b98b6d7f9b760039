/* Whether a job will fit: a row for each limit. Strings are interned. */
#pragma once

#include "explain/catalogue.h"
#include "journal/thresholds.h"
#include "predict/target.h"

/* Further beyond the measured ranks than this, nothing is said to fit. */
#define TRUSTED_FACTOR 4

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
    double need, need_low, need_high, capacity;
    guint64 last_ok, first_fail;           /* of the probe's axis, at the target's layout */
    guint64 safe_nodes, failing_nodes;     /* safe up to, and certain to fail by */
    double beyond;                         /* the target's ranks over the most that were measured */
    const char *detail, *remedy, *command; /* the command would measure it; all may be NULL */
} Forecast;

typedef struct {
    const Target *target;
    const Run *run; /* may be NULL */
    const Catalogue *catalogue;
    const char *mpi, *setting;
    GPtrArray *rows; /* const Threshold *: the lowest of each series of that MPI and setting */
    GArray *forecasts;
} Prediction;

#define FORECAST_AT(prediction, i) (&g_array_index((prediction)->forecasts, Forecast, i))

/* `run` and `thresholds` may be NULL. A choice of MPI or setting that the run lacks is bad input.
 */
Prediction *prediction_make(const Target *target, const Run *run, const GArray *thresholds,
                            const Catalogue *catalogue, GError **error);
void prediction_free(Prediction *prediction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prediction, prediction_free)

/* For the parts below. */
guint64 target_ranks(const Target *target);
const char *remedy_for(const Prediction *prediction, const char *cause);
/* Fits, at risk within a tenth of the capacity, or fails. */
Verdict verdict_by_capacity(double need, double capacity);
/* Adds the forecast. One that rests on `measured_ranks` (0 if on none) becomes an extrapolation
 * where the target has more. */
void prediction_add(Prediction *prediction, Forecast forecast, guint64 measured_ranks);

void predict_gather(Prediction *prediction);
void predict_needs(Prediction *prediction);
void predict_resources(Prediction *prediction);
