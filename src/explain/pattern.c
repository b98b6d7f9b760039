/* Each pattern is indexed by the first bytes of its longest literal run, so that most bytes of a
 * text cost one table look-up. One regular expression would try every alternative at each byte. */
#include "explain/pattern.h"

#include <string.h>

#define HASH_BITS 16

typedef struct {
    const char *pattern, *run;
    gsize run_length;
    guint next; /* the number of the previous pattern with this hash */
} Indexed;

struct PatternSet {
    GArray *patterns;             /* Indexed */
    guint newest[1 << HASH_BITS]; /* patterns are numbered from 1, so 0 is none */
};

typedef struct {
    gsize least, most;
} Digits;

/* What follows the "{2,4}" or "{7,}" at `at`; NULL where there is none. */
static const char *read_digits(const char *at, Digits *digits)
{
    if (at[0] != '{' || !g_ascii_isdigit(at[1]))
        return NULL;
    char *rest;
    digits->least = g_ascii_strtoull(at + 1, &rest, 10);
    if (*rest++ != ',')
        return NULL;
    digits->most = g_ascii_isdigit(*rest) ? g_ascii_strtoull(rest, &rest, 10) : G_MAXSIZE;
    return *rest == '}' ? rest + 1 : NULL;
}

static gsize literal_length(const char *at)
{
    gsize length = strcspn(at, "*{");
    while (at[length] == '{' && !read_digits(at + length, &(Digits){0}))
        length += 1 + strcspn(at + length + 1, "*{");
    return length;
}

static const char *longest_run(const char *pattern, gsize *length)
{
    const char *longest = pattern;
    *length = 0;
    for (const char *at = pattern; *at;) {
        gsize run = literal_length(at);
        if (run > *length) {
            longest = at;
            *length = run;
        }
        at += run;
        at = *at == '{' ? read_digits(at, &(Digits){0}) : at + strspn(at, "*");
    }
    return longest;
}

gsize pattern_longest_run(const char *pattern)
{
    gsize length;
    longest_run(pattern, &length);
    return length;
}

/* The end of the text that `part` matches up to its next '*', right at `text`; or NULL. */
static const char *match_here(const char *part, const char *text, const char *end)
{
    while (*part && *part != '*') {
        Digits digits;
        const char *rest = read_digits(part, &digits), *from = text;
        if (rest) {
            while (text < end && g_ascii_isdigit(*text))
                text++;
            if ((gsize)(text - from) < digits.least || (gsize)(text - from) > digits.most)
                return NULL;
            part = rest;
        } else if (text == end || *text++ != *part++) {
            return NULL;
        }
    }
    return text;
}

const char *pattern_find(const char *pattern, const char *text, const char *end)
{
    const char *start = NULL;
    for (const char *at = pattern + strspn(pattern, "*"); *at; at += strspn(at, "*")) {
        gsize run = literal_length(at);
        const char *found, *matched = NULL;
        while ((found = memmem(text, (gsize)(end - text), at, run)) && found < end &&
               !(matched = match_here(at + run, found + run, end)))
            text = found + 1;
        if (!matched)
            return NULL;
        start = start ? start : found;
        text = matched;
        at += strcspn(at, "*");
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

/* Into a list that descends. Patterns of one run come in that order, so it starts from the end. */
static guint insert_once(guint *indices, guint count, guint index)
{
    guint place = count;
    while (place > 0 && indices[place - 1] < index)
        place--;
    if (place > 0 && indices[place - 1] == index)
        return count;
    for (guint i = count; i > place; i--)
        indices[i] = indices[i - 1];
    indices[place] = index;
    return count + 1;
}

guint pattern_set_suspects(const PatternSet *set, const char *text, const char *end, guint *indices)
{
    guint count = 0;
    for (const char *at = text; end - at >= PATTERN_MIN_RUN; at++)
        for (guint n = set->newest[hash(at)]; G_UNLIKELY(n); n = numbered(set, n)->next)
            if (run_starts_at(numbered(set, n), at, end))
                count = insert_once(indices, count, n - 1);
    return count;
}
