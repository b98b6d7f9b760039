/* From a command line to a request. */
#pragma once

#include "plan/request.h"

/* Parses `run`'s or `doctor`'s command line, and the plan that it names. */
Request *request_parse(int argc, char **argv, const char *summary, GError **error);
