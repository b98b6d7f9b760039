/* A need as a user types it. */
#pragma once

#include "needs/need.h"

/* "QUANTITY=AMOUNT KEY=VALUE...", such as "bytes=3GiB op=bcast". What no probe measures is bad
 * input. */
gboolean need_parse(const char *text, Need *need, GError **error);
