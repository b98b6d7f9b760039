/* `run --watched`: a sweep for each limit that a watched job comes near. */
#pragma once

#include "plan/request.h"

/* `entries` are the command line's options. Does nothing without --watched among them. */
gboolean plan_watched(Request *request, const GArray *entries, GError **error);
