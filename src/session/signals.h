/* The signals that end or suspend a session. Their handlers only take note. */
#pragma once

#include <glib.h>

void signals_catch(void);
/* The one that asks the driver to end, or 0. */
int signals_ending(void);

/* After Ctrl-Z. Ranks on other nodes cannot be paused, so the caller first ends its launches. */
gboolean signals_want_suspension(void);
/* Returns once the process is continued. */
void signals_suspend(void);
/* With no launch to come, Ctrl-Z acts at once again. */
void signals_release_suspension(void);
