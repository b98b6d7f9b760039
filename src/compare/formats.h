/* A comparison as files. */
#pragma once

#include "compare/comparison.h"
#include "explain/catalogue.h"
#include "output/document.h"

char *comparison_csv(const Comparison *comparison);
char *comparison_markdown(const Comparison *comparison, const Catalogue *catalogue);
char *comparison_junit(const Comparison *comparison);
/* The decision and its four lists, each of at most `most` items. */
void comparison_add_decision(Document *document, const Comparison *comparison,
                             const Catalogue *catalogue, guint most);
/* comparison_table(), the notes and the summary. */
void comparison_add_details(Document *document, const Comparison *comparison, gboolean by_name);

/* Writes both sides' CSV files as one pair into `folder`, and draws them side by side. */
gboolean comparison_plot(const Comparison *comparison, const char *folder, GError **error);
