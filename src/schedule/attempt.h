/* One launch, from its command line to its record. */
#pragma once

#include "search/search.h"
#include "session/session.h"

/* Adds the launch and its trials to the series, and to the journal if `recorded`. Fails only if
 * the driver itself cannot go on. */
gboolean attempt_run(Session *session, Series *series, const Attempt *attempt, gboolean recorded,
                     GError **error);

const Launch *last_launch(const Series *series);
