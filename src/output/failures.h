/* A run's failures, sorted into kinds that a reader would call the same fault. */
#pragma once

#include "explain/catalogue.h"
#include "journal/thresholds.h"

/* Success with wrong data, however seldom. A wrong count beside right data is not that. */
gboolean row_corrupts(const Threshold *row);
/* How bad a way of failing is: an error is the mildest, and wrong data the worst. */
int outcome_gravity(Outcome outcome);

/* Below 0 if the failure `a` should be read before `b`: corruption, then the certain before the
 * rare, then what few bytes or objects reach. */
int failure_order(const Threshold *a, const Threshold *b);
/* Interned, and equal for failures of one kind. */
const char *failure_key(const Threshold *row);
/* The kind in a few words: its cause's title, or what the failing rank said. */
const char *failure_title(const Threshold *row, const Catalogue *catalogue);
/* The first remedy that fits its series and MPI, or NULL. */
const char *failure_remedy(const Threshold *row, const Run *run, const Catalogue *catalogue);

/* For each kind a GPtrArray of const Threshold *; both levels are in failure_order(). */
GPtrArray *failures_by_kind(const GArray *thresholds);
