/* Finds causes by the words in which people describe a failure. */
#pragma once

#include "explain/entries.h"

#define LOOKUP_MOST 5

typedef enum {
    LOOKUP_QUERY, /* every word was chosen, and may be in any text of a cause */
    LOOKUP_PROSE, /* most words mean nothing, so several must be among a cause's `words` */
} LookupKind;

/* The CauseEntry that fit best, the best first; borrowed. */
GPtrArray *lookup_causes(const Catalogue *catalogue, const char *text, LookupKind kind);
