/* One difference between the two sides, or its absence. */
#pragma once

#include "journal/thresholds.h"

typedef enum {
    /* Regressions. */
    CHANGE_LOWERED,
    CHANGE_NEW,
    CHANGE_WORSE,
    CHANGE_SLOWER,
    /* The evidence cannot rule one out. */
    CHANGE_MISSING,
    /* The rest. */
    CHANGE_GONE,
    CHANGE_RAISED,
    CHANGE_NOTE,
    CHANGE_SAME,
} ChangeKind;

extern const char *const change_names[];

/* The ratio of NEW's time to OLD's, over one band of sizes. */
typedef struct {
    const char *band;
    double ratio;
    double low, high; /* 0 with a single launch on either side */
    double log_error, freedom;
} Speed;

typedef struct {
    const Series *series; /* OLD's, if it has one */
    const char *id, *name;
    RowKind about;
    const Threshold *old, *new; /* NULL where that side lacks the series */
    ChangeKind kind;
    const char *why;  /* the reason, where the two rows do not tell it; otherwise "" */
    const char *text; /* with exact values */
    gboolean is_speed;
    Speed speed;
    gboolean accepted;
} Change;

gboolean change_is_regression(const Change *change);
