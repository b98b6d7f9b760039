/* The driver's end of a warden: its orders, its output and its end. */
#pragma once

#include <glib.h>

typedef struct {
    GPid pid; /* 0 once it has ended */
    int orders, output;
    int status;
    GString *log; /* the start and the end of the output; any bytes */
    guint64 dropped;
} Child;

/* `scratch` is a folder to make for the launch and remove after it, or NULL. */
gboolean child_start(Child *child, const char *token, const char *scratch, double grace_seconds,
                     const GPtrArray *command, char **envp, GError **error);
/* Collects output for up to so long. Returns whether the child is still running. */
gboolean child_wait(Child *child, double seconds);
void child_ask_where(Child *child);
/* Stops it if need be, waits for its clean-up, and completes the log. */
void child_finish(Child *child);

double monotonic_seconds(void);
