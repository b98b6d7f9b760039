/* Runs and their rows made by hand, for the tests of what is derived from them. */
#pragma once

#include "journal/thresholds.h"

/* One row. A kind other than ROW_THRESHOLD belongs to the series of the row before it. */
typedef struct {
    Status status;
    guint64 last_ok, first_fail;
    Outcome outcome;
    RowKind kind;
    gboolean unconfirmed, unfinished, racy, capped;
    guint failures, tries;
    guint64 passed_once; /* a pass above last_ok */
    const char *cause;
} MadeRow;

typedef struct {
    Run *run;
    GArray *thresholds;
} MadeRows;

/* Its series count windows from 1 to MADE_TOP. */
#define MADE_TOP 1000

MadeRows made_rows_new(void);
/* Returns the row's series. */
Series *made_rows_add(MadeRows *made, const char *mpi, const char *id, MadeRow row);
void made_rows_clear(MadeRows *made);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MadeRows, made_rows_clear)
