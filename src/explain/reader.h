/* Reads a causes.ini file. */
#pragma once

#include "explain/entries.h"

/* Extends or overrides what earlier files have said. */
gboolean read_causes(Catalogue *catalogue, const char *path, GError **error);
