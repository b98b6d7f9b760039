/* This rank's record. */
#pragma once

#include "call.h"

extern Record *record; /* NULL until it is open */

/* Beside this library. A failure is told on standard error. */
bool store_open(void);
/* Its offset in the record; 0 once that is full. */
uint32_t store_text(const char *text);
/* Finds or adds it. */
CallSite *store_site(Call *call, Place place, Place caller);
void store_sample_memory(void);

/* Returns whether the value is a new peak. */
static inline bool store_peak(CallSite *site, PeakKind kind, uint64_t value)
{
    Peak *peak = &site->peaks[kind];
    if (value <= peak->most)
        return false;
    float now = (float)record->calls;
    if (!peak->most)
        peak->since = now;
    if (peak->since == now)
        peak->first = value;
    else
        peak->rises += peak->until != now;
    peak->until = now;
    peak->own_until = (float)site->calls;
    peak->most = value;
    return true;
}

/* For a value that cannot be negative unless an int has overflowed. Returns the least that it can
 * have stood for. */
static inline uint64_t store_unwrapped(CallSite *site, PeakKind kind, int64_t value)
{
    if (value >= 0)
        return (uint64_t)value;
    site->wrapped |= 1U << kind;
    return (uint32_t)value | 1U << 31;
}

static inline uint64_t times(uint64_t a, uint64_t b)
{
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

/* The place of a key in a table of 2^bits slots. */
static inline uint32_t slot_of(uint64_t key, int bits)
{
    return (uint32_t)((key * 0x9e3779b97f4a7c15U) >> (64 - bits));
}
