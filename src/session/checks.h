/* Small launches outside the plan, which tell whether and how well an MPI runs here. */
#pragma once

#include "session/folder.h"

/* What failed checks have shown, beyond their one line. */
typedef struct {
    GString *log;       /* the commands and output of all of them */
    const Cause *cause; /* of the last; NULL where that is unknown */
    gboolean started;   /* the last got as far as MPI_Init, so its launcher works */
} Evidence;

/* Two ranks exchange messages, on one node or two. Returns why that failed, or NULL. `facts`,
 * unless it is NULL, gets what the ranks have told about their surroundings. */
const char *check_launch(Session *session, const Library *library, guint nodes, json_t **facts,
                         Evidence *evidence);
/* Stops such a job while its ranks are busy. Returns what went wrong, or NULL. */
const char *check_clean_up(Session *session, const Library *library, guint nodes);

/* Latency and bandwidth between two nodes as facts; or NULL, with *problem set. */
json_t *measure_link(Session *session, const Library *library, const char *setting,
                     const char **problem, Evidence *evidence);
/* Records that for each MPI and setting of the run that lacks it. */
void measure_links(Session *session, Folder *folder);
