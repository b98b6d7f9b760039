/* Finds any of many known messages in a text, at a cost that does not grow with their number. A
 * pattern is literal, case-sensitive text in which '*' stands for any bytes, and {2,4} or {7,}
 * for a number of that many digits. */
#pragma once

#include <glib.h>

/* A pattern of a PatternSet needs this many bytes in a row without a '*'. */
#define PATTERN_MIN_RUN 4

typedef struct PatternSet PatternSet;

gsize pattern_longest_run(const char *pattern);
/* Where the first occurrence starts, or NULL. */
const char *pattern_find(const char *pattern, const char *text, const char *end);

/* Patterns are borrowed, and added from the lowest precedence to the highest. */
PatternSet *pattern_set_new(void);
void pattern_set_add(PatternSet *set, const char *pattern);
void pattern_set_free(PatternSet *set);

/* The first place around which some pattern may occur, or NULL. */
const char *pattern_set_candidate(const PatternSet *set, const char *text, const char *end);
/* Lists the patterns that may occur, the highest precedence first, and returns their number. Only
 * pattern_find() tells whether they do. `indices` needs room for all patterns. */
guint pattern_set_suspects(const PatternSet *set, const char *text, const char *end,
                           guint *indices);
