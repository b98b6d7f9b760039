#include "compare/change.h"

const char *const change_names[] = {"lowered", "new",    "worse", "slower", "missing",
                                    "gone",    "raised", "note",  "same",   NULL};

gboolean change_is_regression(const Change *change)
{
    return change->kind < CHANGE_MISSING;
}
