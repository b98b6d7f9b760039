/* How much of something a job uses. Strings are interned. */
#pragma once

#include <glib.h>

typedef struct {
    double value, low, high;
} Range;

typedef struct {
    const char *title;
    const char *quantity; /* as in a probe's Gauge: bytes, windows, tag */
    /* What is known of the calls, as "op=bcast call=nonblocking", with | between alternatives. */
    const char *form;
    Range amount;
    const char *call_site; /* in a watched job; NULL for a typed figure */
} Need;

Range range_exactly(double value);
Range range_times(Range range, double factor);
Range range_plus(Range a, Range b);

/* "bytes" or "count", for format_amount(). */
const char *quantity_unit(const char *quantity);
/* Whether the amount is one block of a buffer that has a block for every rank. */
gboolean need_adds_up(const Need *need);
/* The amount over one below which no MPI is known to fail: from 1 on, it is worth measuring. */
double need_nearness(const Need *need, double ranks);

/* That all pairs of ranks make contact. It has no amount but the layout. */
extern const Need ranks_need;
