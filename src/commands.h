/* The subcommands. Each gets its own name as argv[0] and returns an ExitStatus; when it sets
 * *error, main() prints that and takes the status from it instead. */
#pragma once

#include "base/arguments.h"
#include "base/error.h"

int command_run(int argc, char **argv, GError **error);
int command_list(int argc, char **argv, GError **error);
int command_report(int argc, char **argv, GError **error);
int command_compare(int argc, char **argv, GError **error);
int command_predict(int argc, char **argv, GError **error);
int command_watch(int argc, char **argv, GError **error);
int command_explain(int argc, char **argv, GError **error);
int command_repro(int argc, char **argv, GError **error);
int command_doctor(int argc, char **argv, GError **error);
int command_warden(int argc, char **argv, GError **error);
