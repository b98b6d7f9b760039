/* Lists of the form "key=value key=value". */
#pragma once

#include <glib.h>

/* The first value of `key`, interned; NULL if the list has none. */
const char *pair_text(const char *list, const char *key);
guint64 pair_number(const char *list, const char *key, guint64 fallback);
