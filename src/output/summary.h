/* The closing tables of a run, for a terminal or a batch log. */
#pragma once

#include "explain/catalogue.h"
#include "journal/thresholds.h"

void summary_print(const Run *run, const GArray *thresholds, const Catalogue *catalogue);
/* Returns how many of the plan's requirements are not met. */
guint summary_print_requirements(const Run *run, const GArray *thresholds);

/* The rows with a failure as const Threshold *, the gravest first: silent corruption leads. */
GPtrArray *thresholds_by_gravity(const GArray *thresholds);
/* How bad a way of failing is: an error is the mildest, and wrong data the worst. */
int outcome_gravity(Outcome outcome);
