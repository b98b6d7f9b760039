/* The command that starts one launch. */
#pragma once

#include "launch/child.h"
#include "launch/orders.h"

typedef struct {
    Command command;
    const char *records; /* a path in the work folder */
    Placement placement;
    const Launcher *launcher;
} CommandLine;

CommandLine command_line_for_points(const Orders *orders);
/* One process on each of `hosts`, which clears away what the launch of these orders has left. */
CommandLine command_line_for_survey(const Orders *orders, const GPtrArray *hosts);
/* Also removes the host file. */
void command_line_clear(CommandLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CommandLine, command_line_clear)

/* For a shell, without values that may be secrets; interned. */
const char *command_line_text(const CommandLine *line);
/* Writes the host file and starts the command. */
Child *command_line_start(const CommandLine *line, GError **error);

/* The probe program's words that describe a series at x, on any machine. */
void add_series_words(GPtrArray *argv, const Series *series, guint64 x);
