#include "launch/survey.h"

#include "base/pairs.h"
#include "base/text.h"
#include "common/node.h"
#include "launch/command_line.h"

#include <string.h>

static void count_oom_kills(Session *session, Survey *survey, const char *host, guint64 kills)
{
    gpointer key = (gpointer)g_intern_string(host), before;
    if (g_hash_table_lookup_extended(session->oom_kills, key, NULL, &before))
        survey->oom_killed |= kills > GPOINTER_TO_SIZE(before);
    g_hash_table_insert(session->oom_kills, key, GSIZE_TO_POINTER(kills));
}

static void read_node(Session *session, Survey *survey, const char *line)
{
    if (!pair_text(line, "host") || !pair_text(line, "scratch"))
        return;
    survey->answered++;
    survey->cores = MIN(survey->cores, pair_number(line, "cores", 1));
    survey->memory = MIN(survey->memory, pair_number(line, "memory", 0));
    survey->unkillable += pair_number(line, "unkillable", 0);
    survey->without_scratch += !pair_number(line, "scratch", 0);
    count_oom_kills(session, survey, pair_text(line, "host"), pair_number(line, "oom_kills", 0));
}

/* Takes the nodes' lines out of the log as they come, since a log keeps only so much. */
static void read_answers(Session *session, Survey *survey, GString *log)
{
    gsize kept = 0, at = 0;
    for (char *end; (end = memchr(log->str + at, '\n', log->len - at));
         at = (gsize)(end + 1 - log->str)) {
        gsize length = (gsize)(end + 1 - log->str) - at;
        g_autofree char *line = g_strndup(log->str + at, length - 1);
        const char *answer = strstr(line, SURVEY_WORD " ");
        if (answer) {
            read_node(session, survey, answer);
        } else {
            memmove(log->str + kept, log->str + at, length);
            kept += length;
        }
    }
    g_string_erase(log, (gssize)kept, (gssize)(at - kept));
}

Survey survey_nodes(Session *session, const Library *library, guint64 nodes)
{
    Survey survey = {.cores = G_MAXUINT64, .memory = G_MAXUINT64};
    if (site_is_lone(session->site)) {
        survey = (Survey){nodes, session->site->cores, .memory = session->site->available_memory};
        count_oom_kills(session, &survey, "", node_oom_kills());
        return survey;
    }
    g_auto(CommandLine) line = command_line_for_survey(session, library, nodes);
    g_autoptr(GError) error = NULL;
    Child child;
    if (!command_line_start(&line, session, &child, &error)) {
        survey.complaint = g_intern_string(error->message);
        return survey;
    }
    double end = monotonic_seconds() + start_up_seconds(session, &line.placement);
    while (child_wait(&child, 0.005) && monotonic_seconds() < end && !session_must_stop(session))
        read_answers(session, &survey, child.log);
    child_finish(&child);
    read_answers(session, &survey, child.log);
    g_autofree char *said = printable_line(child.log->str, (gssize)child.log->len, 300);
    if (survey.answered < nodes)
        survey.complaint =
            intern_printf("%" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " nodes answer%s%s",
                          survey.answered, nodes, *said ? ": " : "", said);
    g_string_free(child.log, TRUE);
    return survey;
}
