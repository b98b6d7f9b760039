/* Replays a journal. docs/results.md describes the format. */
#pragma once

#include "journal/run.h"

#include <stdio.h>

#define JOURNAL_NAME "journal.jsonl"
#define LOG_FOLDER "logs"
#define JOURNAL_FORMAT 1

/* The run in a folder. A missing or damaged journal, or one of a newer format, is bad input. */
Run *run_load(const char *folder, GError **error);

/* *intact gets the length of the whole lines: a last line without its end is a torn write, and is
 * ignored. An empty journal gives a run without a header. */
Run *journal_replay(FILE *file, const char *path, gsize *intact, GError **error);
