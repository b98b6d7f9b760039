/* How one series' results differ. Thin evidence never counts as a fix, and as a regression only
 * where it is wrong data. */
#pragma once

#include "compare/change.h"
#include "compare/evidence.h"

typedef enum {
    COVERAGE_BOTH,
    COVERAGE_PARTIAL,
    COVERAGE_NEEDLESS, /* neither side supports the series */
} Coverage;

/* Appends copies of `model`: one about the thresholds, and one for each other thing seen. */
Coverage compare_limits(Change model, Rows old, Rows new, GArray *changes);
