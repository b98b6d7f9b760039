/* Probe parameters: checked against the spec, made canonical, and multiplied out. */
#pragma once

#include "plan/request.h"

/* Sets `key` to a comma-separated list in every sweep whose probe takes some of those values.
 * A key or a value that none of them takes is bad input. */
gboolean sweeps_set_param(GPtrArray *sweeps, const char *key, const char *list, GError **error);

/* The spec's parameter for a key, which may be a family's NAME.KEY; or NULL. */
const Param *spec_param(const Spec *spec, const char *key);
void spec_param_names(const Spec *spec, GPtrArray *names);

/* The number of combinations, stuck at UINT64_MAX. */
guint64 sweep_combinations(const Sweep *sweep);
/* Combination number `index` as sorted "key=value" words, with the defaults filled in. A late
 * parameter at its default is left out. */
GStrv sweep_combination(const Sweep *sweep, guint64 index);
/* Those of the words that differ from the defaults, joined and interned. */
const char *params_brief(const Spec *spec, char **words);
