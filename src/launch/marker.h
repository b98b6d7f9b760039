/* A point may take down the driver's own node, and then nothing can be recorded afterwards. So a
 * launch leaves a marker in the work folder before it starts, which its warden removes. */
#pragma once

#include "launch/orders.h"

#define MARKER_SUFFIX ".marker"

/* Returns once it is on the disk. */
gboolean marker_write(const char *path, const Orders *orders, GError **error);

typedef struct {
    guint64 series, launch;
    guint64 x; /* the point that it had most likely reached */
} Casualty;

/* Casualty: the launches of `run` whose markers an earlier boot, or another node, has left. */
GArray *markers_find_casualties(const char *work, const Run *run);
