/* What the ranks have recorded of a launch; bench/common/protocol.h has the format. */
#pragma once

#include "journal/run.h"
#include "judge/observation.h"

typedef struct {
    const char *path;
    goffset consumed;
    gint64 touched; /* the file's modification time, in nanoseconds */

    Story story;
    RankFailure failure;
    const char *note;
    json_t *facts;
    GArray *passes; /* Trial with measurements only; `miscount` is set on the pass itself */
} Account;

Account account_new(const char *path);
void account_clear(Account *account);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Account, account_clear)

/* Creates the empty records file. */
gboolean account_create(const Account *account, GError **error);
/* Reads what is new. Returns whether that shows any progress. */
gboolean account_update(Account *account);
/* Whether the ranks may have been unable to record something, as on a full disk. */
gboolean account_may_be_incomplete(const Account *account);
/* The stacks that ranks have written on request, or "". */
char *account_stacks(const Account *account);
/* Removes the files. */
void account_remove(const Account *account);
