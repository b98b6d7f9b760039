/* The records that watched ranks have left: one file for each node. */
#pragma once

#include "../preload/record.h"

#include <glib.h>

#define RECORDS_FOLDER "records"

typedef struct {
    const char *node; /* interned */
    const Record *record;
} RankRecord;

/* The ranks may be alive, or may have overwritten their record before they died. So each is copied
 * and checked, and its texts and counts can then be trusted to lie within it. */
void records_visit(const char *job_folder, void (*visit)(RankRecord rank, void *data), void *data);
