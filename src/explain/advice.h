/* The lines of causes.ini that say what to do about a cause. */
#pragma once

#include "explain/entries.h"

/* `family` is NULL for every MPI. */
void advice_add_remedy(CauseEntry *entry, const Family *family, const char *text);
/* These two are about the last remedy. */
gboolean advice_set_source(CauseEntry *entry, const char *text, GError **error);
gboolean advice_add_exception(CauseEntry *entry, const char *condition, GError **error);

gboolean advice_add_affected(CauseEntry *entry, const Family *family, const char *text,
                             GError **error);
/* Also adds the remedy of upgrading, for releases before that one. */
gboolean advice_set_fixed(CauseEntry *entry, const Family *family, const char *release,
                          GError **error);
