/* The row of a run that a user means. */
#pragma once

#include "journal/thresholds.h"

/* The one failing row whose id starts with `id`; `mpi` and `setting` may be NULL. The other kinds
 * of row count only where no threshold matches. */
const Threshold *choose_failing_row(const GArray *thresholds, const char *id, const char *mpi,
                                    const char *setting, GError **error);
