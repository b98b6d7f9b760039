/* The command that starts one launch. */
#pragma once

#include "launch/child.h"
#include "search/search.h"
#include "session/session.h"

typedef struct {
    const char *token;   /* the session's, and the launch's number */
    const char *records; /* paths in the work folder */
    const char *scratch; /* NULL where the probe writes no file */
    Placement placement;
    const Library *library;
    GPtrArray *argv;
    GStrv envp;
} CommandLine;

/* Launch number `id` of the probe program, for these points of a series. */
CommandLine command_line_for_points(Session *session, const Series *series, const Attempt *attempt,
                                    guint64 id);
/* A survey of the first `nodes` real nodes. */
CommandLine command_line_for_survey(Session *session, const Library *library, guint64 nodes);
void command_line_clear(CommandLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CommandLine, command_line_clear)

/* For a shell, without values that may be secrets; interned. */
const char *command_line_text(const CommandLine *line);
/* Writes the host file and starts the command. */
gboolean command_line_start(const CommandLine *line, const Session *session, Child *child,
                            GError **error);

/* The probe program's words that describe a series at x, on any machine. */
void add_series_words(GPtrArray *argv, const Series *series, guint64 x);
/* How long a job of this size may take to start. */
double start_up_seconds(const Session *session, const Placement *placement);
