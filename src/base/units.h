/* Numbers as people type and read them. Nothing here depends on the locale. */
#pragma once

#include <glib.h>

#define QUANTITY_MAX ((guint64)1 << 50)

/* A whole number up to QUANTITY_MAX: 4096, 1_000, 64KiB, "2 GiB", 2g, 1.5M, 1e6, 2^31, 2^31-1.
 * K, M, G, T and P are powers of 1024 however they are spelled. */
gboolean parse_quantity(const char *text, guint64 *value, GError **error);
/* The same, from 1 to `most`. */
gboolean parse_positive(const char *text, guint64 most, guint64 *value, GError **error);
/* Above zero: 15, 15s, 500ms, 10m, "10 min", 1h30m, 2d, 01:30:00. */
gboolean parse_duration(const char *text, double *seconds, GError **error);
/* "5%" or 0.05 as 0.05; "exact" as 0. */
gboolean parse_fraction(const char *text, double *fraction, GError **error);
gboolean parse_boolean(const char *text, gboolean *value, GError **error);

/* Returned by value, so that format_bytes(n).text can go straight into a printf. */
typedef struct {
    char text[40];
} Formatted;

Formatted format_count(guint64 count);    /* 1,073,741,823 */
Formatted format_bytes(guint64 bytes);    /* 512 B, 1 GiB, 1.33 GiB: rounded */
Formatted format_seconds(double seconds); /* 12 us, 3.4 s, 5 min, 2.1 h */
/* As one of those, by `unit`: "bytes", "seconds" or any other for a count. */
Formatted format_amount(double amount, const char *unit);
