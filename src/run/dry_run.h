/* --dry-run: what a plan would do and cost. */
#pragma once

#include "session/session.h"

/* Prints the series, on request their first launch lines, and the estimates. */
void dry_run_print(Session *session, const GPtrArray *planned);
