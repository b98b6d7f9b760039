/* How far a series may go on a machine. These are the harness's limits, never thresholds. */
#pragma once

#include "journal/run.h"
#include "plan/layouts.h"

/* What the point x of a series needs; its probe is one of this build's. */
Demand series_demand(const Series *series, guint64 x);

/* Sets space.top and its reason, and the obstacle if not even the first point fits. */
void series_set_ceiling(Series *series, const Axis *axis, const Machine *machine,
                        gboolean spare_fabric);
/* Ends the series below x. */
void series_lower_ceiling(Series *series, guint64 x, const char *reason);
