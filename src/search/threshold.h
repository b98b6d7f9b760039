/* The two ends of one failing interval. */
#pragma once

#include "search/steps.h"

/* The lowest failure from `start` on: climbs, narrows and confirms. */
gboolean find_threshold(Search *search, Finding *finding);
/* Moves `start` to the first pass above the failing interval. */
gboolean find_recovery(Search *search, Finding *finding);
