/* Which probe measures a need, and how like the need a series is. All from the probes' specs. */
#pragma once

#include "journal/run.h"
#include "needs/need.h"

/* The probe that measures it, or NULL. */
const Spec *need_probe(const Need *need);
/* That probe's parameters for the need's form, NULL-ended, as --set takes them; without defaults.
 */
GStrv need_params(const Need *need);

typedef enum {
    LIKENESS_NONE,    /* it measures something else, or a form that the job does not use */
    LIKENESS_VARIANT, /* it is special in a way of which the need says nothing */
    LIKENESS_PLAINER, /* it lacks something special that the job's calls have */
    LIKENESS_CLOSE,   /* its elements have another size, or its objects are larger */
    LIKENESS_SAME,
} Likeness;

Likeness series_likeness(const Series *series, const Need *need);
/* Whether it moves less data than the job, so that its failures count but not its passes. */
gboolean series_is_lighter(const Series *series, const Need *need);
