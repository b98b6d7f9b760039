/* Plan files. docs/plans.md describes them. */
#pragma once

#include "plan/request.h"

/* `name` is a stock plan's or a file's. */
gboolean plan_load(Request *request, const char *name, GError **error);
/* The stock settings, which run only where a plan or --setting names them. */
gboolean plan_load_settings(Request *request, GError **error);
/* That every setting which a sweep names exists. */
gboolean plan_check_settings(const Request *request, GError **error);

GStrv stock_plan_names(void);
