/* A `when` line of causes.ini: the circumstances by which a silent cause is known. */
#pragma once

#include "explain/cause.h"

typedef struct Condition Condition;

/* Terms such as "probe=io-read,io-write x=2^31..2^32 mpi=mpich:4.0..4.1 params.view=vector". */
gboolean conditions_add(GPtrArray *conditions, const char *text, GError **error);
void condition_free(gpointer condition);

/* How many of these Conditions hold. */
guint conditions_holding(const GPtrArray *conditions, const Circumstances *failure, const char *log,
                         gsize length);
