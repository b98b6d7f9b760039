/* An int that has wrapped past 2^32 is small again. It shows only beside smaller runs. */
#pragma once

#include "needs/watched.h"

/* `usages` has one for each of the jobs, which are sorted by size. Marks those that have wrapped,
 * and gives them the peak that they stood for. Takes the peak from those that may have, and
 * returns the first such job, or NULL. */
const WatchedJob *find_full_wraps(const GPtrArray *jobs, Usage *usages);
