/* What the steps of a search share. */
#pragma once

#include "search/finding.h"
#include "search/ladder.h"
#include "search/tally.h"

#define RACY_LAUNCHES 5
#define DISMISSED_BEFORE_WARINESS 3

/* One threshold's view of the evidence. Each step either settles its question and returns
 * TRUE, or plans the launch that will. A launch that it only wishes for leaves it settled. */
typedef struct {
    const Space *space;
    const GArray *trials;
    Subject subject;
    Tallies tallies;
    GArray *ladder;
    double launch_seconds;
    Attempt *next;
    guint start, high; /* tallies: the first in view, and the lowest that failed */
} Search;

/* NULL past the last. */
const Tally *tally_at(const Search *search, guint index);
/* Takes `points`. Always FALSE, since nothing is settled. */
gboolean search_plan(Search *search, Role role, GArray *points, guint repeated, gboolean patient);
/* Zeros are left out. */
GArray *values_of(guint64 first, guint64 second);
gboolean search_retry(Search *search, const Tally *doubtful);
void search_wish_for(Search *search, Role role, guint64 x, guint repeated);
GArray *rungs_between(const Search *search, guint64 above, guint64 below);
gboolean search_climb(Search *search, guint64 above);
gboolean search_is_narrow(const Search *search, guint64 low, guint64 high);
GArray *inner_points(const Search *search, guint64 low, guint64 high, const Tally *failing,
                     gboolean repeated);
/* Slow is not hung: a reported hang has outlasted the whole timeout. */
gboolean search_make_firm(Search *search, const Tally *failing, Role role);
