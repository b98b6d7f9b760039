/* Causes as text for a terminal. */
#pragma once

#include "explain/entries.h"

/* "LEAD: title (id)", and the blame. */
void print_heading(const char *lead, const CauseEntry *entry);
/* The explanation, releases, remedies and commands; only one family's unless that is NULL. */
void print_advice(const CauseEntry *entry, const Family *family);
/* One of several causes, with how to tell it from the others. */
void print_candidate(const CauseEntry *entry);
/* The lines of a log by which it is known. */
void print_signs(const Catalogue *catalogue, const CauseEntry *entry);
