/* The driver's end of a warden: its orders, its output and its end. Nothing here blocks. The output
 * is collected by the default main context, which a child also wakes at regular intervals. */
#pragma once

#include <glib.h>

typedef struct {
    const char *token;
    const char *scratch; /* a folder to make for the launch and remove after it, or NULL */
    const char *marker;  /* a file to remove once all is cleared away, or NULL */
    double grace_seconds, look_seconds;
    GPtrArray *argv;
    GStrv envp;
} Command;

typedef struct {
    GPid pid; /* 0 once it has ended */
    int orders, output;
    guint reader, alarm; /* sources */
    int status;
    GString *log; /* the start and the end of the output; any bytes */
    guint64 dropped;
} Child;

Child *child_start(const Command *command, GError **error);
/* Once this is FALSE, the warden has cleaned up and the log is complete. */
gboolean child_is_running(Child *child);
void child_ask_where(Child *child);
void child_stop(Child *child);
void child_free(Child *child);

/* Sleeps until any child has output, has ended or is due for a look. */
void children_wait(void);

double monotonic_seconds(void);
