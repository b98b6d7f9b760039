/* Lists of hosts, as host files and schedulers give them. */
#pragma once

#include <glib.h>

/* Appends each host once, interned. A line holds items such as "host", "host:4", "host slots=4" or
 * "n[01-04,07]", with commas between them; a host that is repeated has a slot for each time.
 * `slots` becomes the fewest that a host has, or stays as it is if the lines do not say. */
gboolean hosts_parse(char **lines, const char *source, GPtrArray *hosts, guint64 *slots,
                     GError **error);
