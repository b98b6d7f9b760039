/* A `when` line of causes.ini: the circumstances by which a silent cause is known. */
#pragma once

#include "explain/catalogue.h"

typedef struct Condition Condition;

/* Terms such as "probe=io-read,io-write x=2^31..2^32 mpi=mpich:4.0..4.1 params.view=vector". */
Condition *condition_parse(const char *text, GError **error);
void condition_free(gpointer condition);

gboolean condition_holds(const Condition *condition, const Circumstances *failure, const char *log,
                         gsize length);
