/* What `watch` leaves in its folder, and says on standard error. */
#pragma once

#include "needs/digest.h"

/* `ends` is digest_records()'s. The ranks' own records are removed if all ranks have finished. */
gboolean watch_outputs_write(const WatchedJob *job, const GArray *ends, GError **error);
