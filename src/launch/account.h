/* What the ranks have recorded of a running launch; bench/common/protocol.h has the format. */
#pragma once

#include "journal/run.h"

typedef struct {
    char *path;
    goffset consumed;
    gint64 touched; /* the file's modification time, in nanoseconds */

    gboolean started, ready, finalizing, done;
    guint64 open; /* the point that has begun and not ended, or 0 */
    guint64 last_begun;
    guint64 step; /* how far the open point has counted */
    Phase phase;
    const char *note;
    json_t *facts;
    GArray *passes; /* Trial with measurements only; the reader takes them out */

    const char *failure_kind; /* an outcome's name or a KIND_ word; NULL while no rank has failed */
    Phase failure_phase;
    const char *failure_text;
} Account;

/* Creates the empty records file. */
gboolean account_open(Account *account, const char *path, GError **error);
/* Reads what is new. Returns whether that shows any progress. */
gboolean account_update(Account *account);

/* Whether the ranks may have been unable to record something, as on a full disk. */
gboolean account_may_be_incomplete(const Account *account);
/* The stacks that ranks have written on request, or "". */
char *account_stacks(const Account *account);
/* Also removes the files. */
void account_close(Account *account);
