/* Whether a peak would have gone on rising in a longer run. */
#pragma once

#include "needs/records.h"

/* The part of the site's peak that kept coming, or 0. `steps` is the run's length, or 0. */
guint64 peak_growth(const Record *record, const CallSite *site, PeakKind kind, guint64 steps);
