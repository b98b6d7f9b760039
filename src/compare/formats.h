/* A comparison as files. */
#pragma once

#include "compare/comparison.h"
#include "output/document.h"

char *comparison_csv(const Comparison *comparison);
char *comparison_markdown(const Comparison *comparison);
char *comparison_junit(const Comparison *comparison);
/* The summary, the table and the notes. */
void comparison_add_to(Document *document, const Comparison *comparison);

/* Writes both sides' CSV files as one pair into `folder`, and draws them side by side. */
gboolean comparison_plot(const Comparison *comparison, const char *folder, GError **error);
