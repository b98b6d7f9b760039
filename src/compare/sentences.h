/* A comparison for people: the decision, and its reasons in four lists. Text is interned. */
#pragma once

#include "compare/comparison.h"
#include "explain/catalogue.h"
#include "output/document.h"

typedef enum { LIST_BROKEN, LIST_FIXED, LIST_STILL_BROKEN, LIST_NOT_COMPARED, LIST_COUNT } List;
extern const char *const list_titles[];

/* "Go", "No-go" or "Incomplete"; *sentence gets what that is about, and why. */
const char *comparison_decision(const Comparison *comparison, const char **sentence);
/* One item for each kind of fault, the gravest first; beyond `most` items, one counts the rest.
 * A NULL title ends them; the caller frees the array. */
Item *comparison_list(const Comparison *comparison, List list, const Catalogue *catalogue,
                      guint most);
/* "0 regressed, 2 fixed, ..." */
const char *comparison_tally(const Comparison *comparison);
/* "OLD -> NEW: compared 24 of 25 series; ..." */
const char *comparison_summary(const Comparison *comparison);
/* The changes other than CHANGE_SAME as a table with a header, the gravest first. With `by_name`
 * it has exact values and the names that --accept matches, and otherwise plain words. */
GPtrArray *comparison_table(const Comparison *comparison, gboolean by_name);
#define COMPARISON_BY_NAME_TITLE \
    "Every change (values are last pass / first failure; 1x3 is 1 node of 3 ranks, and N grows)"
#define COMPARISON_ALIGNMENT "lll"
