/* Reads a log of any size and content in bounded memory, and keeps the lines that tell something.
 */
#pragma once

#include "explain/entries.h"

#include <stdio.h>

#define SCAN_CHUNK_BYTES (256 << 10)
#define QUOTES_MAX 3

typedef struct {
    guint64 line; /* from 1; 0 where there is no such line */
    char *text;   /* printable */
} Quote;

/* The lines that name one cause. */
typedef struct {
    const CauseEntry *entry;
    Quote quotes[QUOTES_MAX]; /* the first of them */
    guint64 lines, last_line;
    guint64 first_message; /* its line; 0 where there were only clues */
} Finding;

typedef struct {
    const Catalogue *catalogue;
    GHashTable *ruled_out;       /* entries whose messages and clues are passed over */
    guint64 line;                /* where the next byte lies */
    GArray *findings;            /* Finding, in the order of their first lines */
    Quote crash, error, cascade; /* the first of each */
} Scan;

Scan *scan_new(const Catalogue *catalogue);
void scan_free(Scan *scan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scan, scan_free)

/* A message that is split between two calls is missed. */
void scan_text(Scan *scan, const char *text, gsize length);
/* To the end of the stream, or to an error that ferror() then tells. */
void scan_stream(Scan *scan, FILE *stream);

/* Keeps only the findings. */
void scan_forget_symptoms(Scan *scan);

/* The finding that began the failure, or NULL. */
const Finding *scan_first_cause(const Scan *scan);
/* The most telling line that names no cause, or NULL. */
const Quote *scan_symptom(const Scan *scan);
