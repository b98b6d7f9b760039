/* The report's section on a planned job. */
#pragma once

#include "output/document.h"
#include "report/material.h"

/* Whether a figure belongs in this section, and not among the plots. */
gboolean is_capacity_figure(const char *relative);
/* `figures` may be NULL. */
void capacity_add_to(Document *document, const Outputs *outputs, const GPtrArray *figures);
