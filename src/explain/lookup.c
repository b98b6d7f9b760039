#include "explain/lookup.h"

#include <math.h>
#include <string.h>

#define KEYWORD_WEIGHT 3
#define PROSE_LEAST_WORDS 2
/* Causes that score below this share of the best one are left out. */
#define LEAST_SHARE 0.5

typedef struct {
    const CauseEntry *entry;
    GHashTable *keywords, *others; /* stems */
    double score;
    guint keywords_met;
} Match;

static const char *const fillers[] = {
    "a",    "an",  "and", "are",  "as",  "at",   "be",  "but", "by", "for",  "from", "has",
    "have", "i",   "if",  "in",   "is",  "it",   "job", "mpi", "my", "not",  "of",   "on",
    "or",   "our", "so",  "that", "the", "this", "to",  "was", "we", "when", "with", NULL};

/* Makes "hang", "hangs" and "hanging" alike, and "write" and "writing". */
static void cut_ending(char *word)
{
    static const char *const endings[] = {"ing", "ed", "es", "s", "e"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (strlen(word) >= strlen(endings[i]) + 3 && g_str_has_suffix(word, endings[i]) &&
            !g_str_has_suffix(word, "ss")) {
            word[strlen(word) - strlen(endings[i])] = '\0';
            return;
        }
    }
}

static void add_stems(GHashTable *stems, const char *text)
{
    g_autofree char *lower = g_strcanon(g_ascii_strdown(text, -1), G_CSET_a_2_z G_CSET_DIGITS, ' ');
    for (char *rest = lower, *word; (word = strsep(&rest, " "));) {
        if (!*word || g_strv_contains(fillers, word))
            continue;
        cut_ending(word);
        g_hash_table_add(stems, g_strdup(word));
    }
}

static GHashTable *stems_of(const char *text)
{
    GHashTable *stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_stems(stems, text);
    return stems;
}

/* A healthy job's output is full of words such as "rank" and "window" too, and even of "error". */
static gboolean tells_of_trouble(GHashTable *stems)
{
    g_autoptr(GHashTable) troubles =
        stems_of("abort cannot corrupt crash deadlock dies fails failure fatal fault hang invalid "
                 "killed leak never overflow segfault stall stuck wrong");
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, troubles);
    for (gpointer stem; g_hash_table_iter_next(&iter, &stem, NULL);)
        if (g_hash_table_contains(stems, stem))
            return TRUE;
    return FALSE;
}

static Match match_for(const Catalogue *catalogue, const CauseEntry *entry, LookupKind kind)
{
    Match match = {entry, stems_of(entry->words->str), stems_of(""), 0, 0};
    if (kind == LOOKUP_PROSE)
        return match;
    add_stems(match.keywords, entry->cause.id);
    add_stems(match.others, entry->cause.title);
    add_stems(match.others, entry->cause.explanation);
    for (guint i = 0; i < catalogue->signs->len; i++) {
        const Sign *sign = catalogue->signs->pdata[i];
        if (sign->entry == entry)
            add_stems(match.others, sign->pattern);
    }
    return match;
}

static void match_clear(gpointer match)
{
    g_hash_table_unref(((Match *)match)->keywords);
    g_hash_table_unref(((Match *)match)->others);
}

static int weight_in(const Match *match, const char *stem)
{
    return g_hash_table_contains(match->keywords, stem)
               ? KEYWORD_WEIGHT
               : g_hash_table_contains(match->others, stem);
}

/* A word counts the more, the fewer causes have it. */
static void score_word(gpointer stem, G_GNUC_UNUSED gpointer value, gpointer data)
{
    GArray *matches = data;
    guint holders = 0;
    for (guint i = 0; i < matches->len; i++)
        holders += weight_in(&g_array_index(matches, Match, i), stem) > 0;
    for (guint i = 0; holders && i < matches->len; i++) {
        Match *match = &g_array_index(matches, Match, i);
        int weight = weight_in(match, stem);
        match->score += weight * log1p((double)matches->len / holders);
        match->keywords_met += weight == KEYWORD_WEIGHT;
    }
}

static int best_first(gconstpointer first, gconstpointer second)
{
    double a = ((const Match *)first)->score, b = ((const Match *)second)->score;
    return (a < b) - (a > b);
}

GPtrArray *lookup_causes(const Catalogue *catalogue, const char *text, LookupKind kind)
{
    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(Match));
    g_array_set_clear_func(matches, match_clear);
    for (guint i = 0; i < catalogue->entries->len; i++) {
        Match match = match_for(catalogue, catalogue->entries->pdata[i], kind);
        g_array_append_val(matches, match);
    }
    g_autoptr(GHashTable) stems = stems_of(text);
    if (kind == LOOKUP_QUERY || tells_of_trouble(stems))
        g_hash_table_foreach(stems, score_word, matches);
    g_array_sort(matches, best_first);

    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < matches->len && found->len < LOOKUP_MOST; i++) {
        const Match *match = &g_array_index(matches, Match, i);
        if (match->score > g_array_index(matches, Match, 0).score * LEAST_SHARE &&
            (kind == LOOKUP_QUERY || match->keywords_met >= PROSE_LEAST_WORDS))
            g_ptr_array_add(found, (gpointer)match->entry);
    }
    return found;
}
