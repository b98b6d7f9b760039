/* Telling processes apart across nodes, containers and reboots. Strings are interned. */
#pragma once

#include <glib.h>

/* Differs from node to node, and after each reboot. */
const char *boot_id(void);
/* The same for processes that can see each other by number. */
const char *process_space(void);
/* When that process started, which tells it from an earlier one of its number; 0 if it is dead. */
guint64 process_birth(guint64 pid);
