/* The closing tables of a run, for a terminal or a batch log. */
#pragma once

#include "explain/catalogue.h"
#include "journal/thresholds.h"

void summary_print(const Run *run, const GArray *thresholds, const Catalogue *catalogue);
/* Of the series whose rows start at *index, which moves past them: the row that decides whether
 * its requirement is met. */
const Threshold *requirement_row(const GArray *thresholds, guint *index);
/* Returns the worst state of the plan's requirements; met where it has none. */
Requirement summary_print_requirements(const Run *run, const GArray *thresholds);
