/* The options of `run`. Each is also a key of a plan file. */
#pragma once

#include "plan/request.h"

/* The command line's options as Entry, in order; the other words stay in argv. */
GArray *options_parse(int *argc, char ***argv, const char *summary, GError **error);

/* Applies an option to the request, or to each of `sweeps` if it is one about series. */
gboolean option_apply(Request *request, GPtrArray *sweeps, const Entry *entry, GError **error);

/* Adds the names of the options about series, or of all. */
void option_names(GPtrArray *names, gboolean series_only);

/* For a name that ends up in file names and CSV cells. */
gboolean check_name(const char *what, const char *name, GError **error);
/* "KEY=VALUE", or "KEY" if `unsets`. */
gboolean setting_add_change(Setting *setting, const char *change, gboolean unsets, GError **error);
void add_interned_list(GPtrArray *list, const char *text);
/* One NAME=VALUE of --rlimit, with the canonical name and number; unlimited is G_MAXUINT64. */
gboolean parse_rlimit(const char *text, const char **name, guint64 *value, GError **error);
