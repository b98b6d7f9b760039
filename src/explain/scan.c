#include "explain/scan.h"

#include "base/text.h"

#include <string.h>

/* An endless line is searched in overlapping windows that reach this far to either side. */
#define REACH_BYTES 2048
#define QUOTE_CHARS 240
/* Error stacks and help texts state the vague part first, and the reason within this many lines. */
#define CLUE_LINES 30

static void finding_clear(gpointer finding)
{
    for (int i = 0; i < QUOTES_MAX; i++)
        g_free(((Finding *)finding)->quotes[i].text);
}

Scan *scan_new(const Catalogue *catalogue)
{
    Scan *scan = g_new(Scan, 1);
    *scan = (Scan){.catalogue = catalogue,
                   .ruled_out = g_hash_table_new(NULL, NULL),
                   .line = 1,
                   .findings = g_array_new(FALSE, FALSE, sizeof(Finding))};
    g_array_set_clear_func(scan->findings, finding_clear);
    return scan;
}

void scan_forget_symptoms(Scan *scan)
{
    g_free(scan->crash.text);
    g_free(scan->error.text);
    g_free(scan->cascade.text);
    scan->crash = scan->error = scan->cascade = (Quote){0};
}

void scan_free(Scan *scan)
{
    scan_forget_symptoms(scan);
    g_hash_table_unref(scan->ruled_out);
    g_array_unref(scan->findings);
    g_free(scan);
}

/* Fills an empty quote. A long line is shown from shortly before the sign. */
static void quote_once(Quote *quote, guint64 line, const Sign *sign, const char *start,
                       const char *end)
{
    if (quote->line)
        return;
    const char *found = pattern_find(sign->pattern, start, end);
    gboolean cut = end - start > QUOTE_CHARS && found - start > QUOTE_CHARS / 2;
    const char *from = cut ? found - QUOTE_CHARS / 4 : start;
    g_autofree char *text = printable_line(from, end - from, QUOTE_CHARS);
    *quote = (Quote){line, g_strconcat(cut ? "..." : "", text, NULL)};
}

static Finding *finding_for(Scan *scan, const CauseEntry *entry)
{
    guint i = 0;
    while (i < scan->findings->len && g_array_index(scan->findings, Finding, i).entry != entry)
        i++;
    if (i == scan->findings->len)
        g_array_append_vals(scan->findings, &(Finding){.entry = entry}, 1);
    return &g_array_index(scan->findings, Finding, i);
}

static void note_cause(Scan *scan, const Sign *sign, const char *start, const char *end)
{
    Finding *finding = finding_for(scan, sign->entry);
    if (sign->role == SIGN_MESSAGE && !finding->first_message)
        finding->first_message = scan->line;
    if (finding->last_line == scan->line)
        return;
    if (finding->lines < QUOTES_MAX)
        quote_once(&finding->quotes[finding->lines], scan->line, sign, start, end);
    finding->lines++;
    finding->last_line = scan->line;
}

static gboolean applies(const Scan *scan, const Sign *sign, const char *line, const char *horizon)
{
    if (sign->entry && g_hash_table_contains(scan->ruled_out, sign->entry))
        return FALSE;
    /* After a crash the survivors lose their peers, or wait until the scheduler ends the job. A
     * message still counts, since the ranks' output is not in order. */
    if (scan->crash.line && sign->entry && (sign->role == SIGN_CLUE || sign->entry->cause.setup))
        return FALSE;
    return !sign->sequel || pattern_find(sign->sequel, line, horizon);
}

/* A sequel is looked for up to `horizon`. */
static void read_line(Scan *scan, const char *start, const char *end, const char *horizon)
{
    const Sign *sign;
    int index = G_MAXINT;
    do {
        index = pattern_set_best(scan->catalogue->patterns, start, end, index);
        if (index < 0)
            return;
        sign = scan->catalogue->signs->pdata[index];
    } while (!applies(scan, sign, start, horizon));

    if (sign->entry)
        note_cause(scan, sign, start, end);
    else if (sign->role == SIGN_CRASH)
        quote_once(&scan->crash, scan->line, sign, start, end);
    else if (sign->role == SIGN_ERROR)
        quote_once(&scan->error, scan->line, sign, start, end);
    else if (sign->role == SIGN_CASCADE)
        quote_once(&scan->cascade, scan->line, sign, start, end);
}

static guint64 count_newlines(const char *text, const char *end)
{
    guint64 count = 0;
    for (; text < end; text++)
        count += *text == '\n';
    return count;
}

/* Reads the first `length` bytes, and may look at the rest. */
static void scan_part(Scan *scan, const char *text, gsize length, gsize visible)
{
    const char *at = text, *end = text + length, *hit;
    while ((hit = pattern_set_candidate(scan->catalogue->patterns, at, end))) {
        scan->line += count_newlines(at, hit);
        gsize behind = MIN((gsize)(hit - text), REACH_BYTES / 2);
        gsize ahead = MIN((gsize)(text + visible - hit), REACH_BYTES);
        const char *before = memrchr(hit - behind, '\n', behind);
        const char *after = memchr(hit, '\n', ahead);
        read_line(scan, before ? before + 1 : hit - behind, after ? after : hit + ahead,
                  hit + ahead);
        at = MIN(end, after ? after : hit + MIN(ahead, REACH_BYTES / 2));
    }
    scan->line += count_newlines(at, end);
}

void scan_text(Scan *scan, const char *text, gsize length)
{
    scan_part(scan, text, length, length);
}

void scan_stream(Scan *scan, FILE *stream)
{
    g_autofree char *chunk = g_malloc(SCAN_CHUNK_BYTES);
    gsize kept = 0, length;
    while ((length = kept + fread(chunk + kept, 1, SCAN_CHUNK_BYTES - kept, stream)) ==
           SCAN_CHUNK_BYTES) {
        /* Chunks part at a line's end. Where there is none, they overlap. */
        const char *overlap = chunk + length - 2 * REACH_BYTES;
        const char *newline = memrchr(overlap, '\n', REACH_BYTES);
        const char *rest = newline ? newline + 1 : overlap;
        scan_part(scan, chunk, (gsize)(rest - chunk) + (newline ? 0 : REACH_BYTES), length);
        kept = (gsize)(chunk + length - rest);
        memmove(chunk, rest, kept);
    }
    scan_text(scan, chunk, length);
}

static guint64 standing(const Finding *finding)
{
    guint64 as_clue = finding->quotes[0].line + CLUE_LINES;
    return finding->first_message ? MIN(finding->first_message, as_clue) : as_clue;
}

const Finding *scan_first_cause(const Scan *scan)
{
    const Finding *first = NULL;
    for (guint i = 0; i < scan->findings->len; i++) {
        const Finding *finding = &g_array_index(scan->findings, Finding, i);
        /* What the scheduler says on ending a job does not refine an earlier clue. */
        if (!first || (!finding->entry->cause.setup && standing(finding) < standing(first)))
            first = finding;
    }
    return first;
}

const Quote *scan_symptom(const Scan *scan)
{
    /* An error long before a crash is one that the job has survived. */
    const Quote *error = &scan->error, *crash = &scan->crash;
    if (error->line && error->line < crash->line && crash->line <= error->line + CLUE_LINES)
        return error;
    if (crash->line || error->line)
        return crash->line ? crash : error;
    return scan->cascade.line ? &scan->cascade : NULL;
}
