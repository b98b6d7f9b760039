/* The driver's one error convention: a function that can fail returns FALSE or NULL and sets a
 * GError whose text is a whole message for the user. main() prints it and picks the exit status. */
#pragma once

#include <glib.h>

typedef enum {
    EXIT_DONE = 0,
    EXIT_FINDING = 1, /* a regression, an unmet requirement, a job that will not fit, no cause */
    EXIT_USAGE = 2,
    EXIT_UNABLE = 3,
} ExitStatus;

/* Both set *error and return FALSE. */
gboolean bad_input(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean unable(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* EXIT_USAGE for bad_input() and option errors, else EXIT_UNABLE. */
ExitStatus error_exit_status(const GError *error);
