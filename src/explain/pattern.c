/* Each pattern is indexed by the first bytes of its longest literal run, so that most bytes of a
 * text cost one table look-up. One regular expression would try every alternative at each byte. */
#include "explain/pattern.h"

#include <string.h>

#define HASH_BITS 14

typedef struct {
    const char *pattern, *run;
    gsize run_length;
    guint next; /* the number of the previous pattern with this hash */
} Indexed;

struct PatternSet {
    GArray *patterns;             /* Indexed */
    guint newest[1 << HASH_BITS]; /* patterns are numbered from 1, so 0 is none */
};

static const char *longest_run(const char *pattern, gsize *length)
{
    const char *longest = pattern;
    *length = 0;
    for (const char *at = pattern; *at; at += strspn(at, "*")) {
        gsize run = strcspn(at, "*");
        if (run > *length) {
            longest = at;
            *length = run;
        }
        at += run;
    }
    return longest;
}

gsize pattern_longest_run(const char *pattern)
{
    gsize length;
    longest_run(pattern, &length);
    return length;
}

const char *pattern_find(const char *pattern, const char *text, const char *end)
{
    const char *start = NULL;
    for (const char *at = pattern + strspn(pattern, "*"); *at; at += strspn(at, "*")) {
        gsize run = strcspn(at, "*");
        const char *found = memmem(text, (gsize)(end - text), at, run);
        if (!found)
            return NULL;
        start = start ? start : found;
        text = found + run;
        at += run;
    }
    return start;
}

static guint hash(const char *bytes)
{
    guint32 word;
    G_STATIC_ASSERT(sizeof word == PATTERN_MIN_RUN);
    memcpy(&word, bytes, sizeof word);
    return word * 2654435761U >> (32 - HASH_BITS);
}

PatternSet *pattern_set_new(void)
{
    PatternSet *set = g_new0(PatternSet, 1);
    set->patterns = g_array_new(FALSE, FALSE, sizeof(Indexed));
    return set;
}

void pattern_set_add(PatternSet *set, const char *pattern)
{
    Indexed indexed = {.pattern = pattern};
    indexed.run = longest_run(pattern, &indexed.run_length);
    g_assert(indexed.run_length >= PATTERN_MIN_RUN);
    indexed.next = set->newest[hash(indexed.run)];
    g_array_append_val(set->patterns, indexed);
    set->newest[hash(indexed.run)] = set->patterns->len;
}

void pattern_set_free(PatternSet *set)
{
    g_array_unref(set->patterns);
    g_free(set);
}

static const Indexed *numbered(const PatternSet *set, guint number)
{
    return &g_array_index(set->patterns, Indexed, number - 1);
}

static gboolean run_starts_at(const Indexed *indexed, const char *at, const char *end)
{
    gsize last = indexed->run_length - 1;
    return last < (gsize)(end - at) && at[last] == indexed->run[last] &&
           memcmp(at, indexed->run, last) == 0;
}

const char *pattern_set_candidate(const PatternSet *set, const char *text, const char *end)
{
    for (const char *at = text; end - at >= PATTERN_MIN_RUN; at++)
        for (guint n = set->newest[hash(at)]; G_UNLIKELY(n); n = numbered(set, n)->next)
            if (run_starts_at(numbered(set, n), at, end))
                return at;
    return NULL;
}

int pattern_set_best(const PatternSet *set, const char *text, const char *end, int limit)
{
    guint best = 0, missed = 0;
    for (const char *at = text; end - at >= PATTERN_MIN_RUN; at++) {
        for (guint n = set->newest[hash(at)]; G_UNLIKELY(n > best); n = numbered(set, n)->next) {
            /* A text that repeats one run is searched for the rest of that pattern only once. */
            if (n > (guint)limit || n == missed || !run_starts_at(numbered(set, n), at, end))
                continue;
            if (pattern_find(numbered(set, n)->pattern, text, end))
                best = n;
            else
                missed = n;
        }
    }
    return (int)best - 1;
}
