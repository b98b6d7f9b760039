/* The series of a command line of `run`, on a machine that need not exist. */
#pragma once

#include "journal/run.h"

/* `nodes` is 0 for a lone machine. The series have no trials yet. */
Run *planned_run(const char *words, guint64 nodes, guint64 cores);
