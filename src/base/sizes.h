/* The size of a problem, as people type it. */
#pragma once

#include <glib.h>

/* A number of cells, or the sides of a box: 5.4e8, 3300x3300x50. Where `in_bytes` is not NULL the
 * unit matters: 3GiB sets that flag, and a bare 3G, which could be either, is bad input. */
gboolean parse_size(const char *text, guint64 *size, gboolean *in_bytes, GError **error);
