/* What breaks, at what size, on which libraries, and what to do. `kinds` is failures_by_kind(). */
#pragma once

#include "output/document.h"
#include "report/material.h"

/* For page one: all silent corruption, and other kinds while the document stays within `lines`.
 * Returns how many it has told. */
guint findings_add_first(Document *document, const Outputs *outputs, const GPtrArray *kinds,
                         guint lines);
void findings_add_rest(Document *document, const Outputs *outputs, const GPtrArray *kinds,
                       guint told);
