/* What two messages share when they tell of the same failure in different processes. */
#pragma once

/* The message without its hosts, process ids, ranks, addresses and other numbers, but for those of
 * signals and errors. It is a key to group by, not text to show. Interned. */
const char *message_gist(const char *message);
