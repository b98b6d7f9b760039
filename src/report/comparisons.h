/* The report's comparisons between the MPIs and settings of one run. */
#pragma once

#include "output/document.h"
#include "report/material.h"

/* Comparison *: each MPI against the first, then each setting against the default. */
GPtrArray *comparisons_within(const Outputs *outputs);
/* For page one: go or no-go, with short lists where there is only one decision. */
void decisions_add_to(Document *document, const Outputs *outputs, const GPtrArray *comparisons);
void comparisons_add_to(Document *document, const Outputs *outputs, const GPtrArray *comparisons);
