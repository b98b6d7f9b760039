/* One invocation of `run` or `doctor`: all that a launch needs. */
#pragma once

#include "explain/catalogue.h"
#include "journal/writer.h"
#include "site/library.h"
#include "site/site.h"

#define WORK_FOLDER ".work"
#define LOG_FOLDER "logs"

typedef struct {
    Request *request;
    Site *site;
    Catalogue *catalogue;
    GPtrArray *libraries;

    const char *folder; /* absolute; NULL while the session owns none */
    const char *work;   /* inside it: the programs and records, while the session lasts */
    gboolean made_folder;
    const char *token; /* names what this session's launches leave on a node */
    Journal *journal;  /* NULL while nothing is recorded */
    Run *run;

    guint64 last_launch;
    double deadline;        /* monotonic seconds; 0 for none */
    GHashTable *rank_words; /* an MPI and a setting to the probe's words for it, as GStrv */
    GHashTable *oom_kills;  /* a host to its count at the last survey */
    json_t *rank_facts;     /* what the ranks of the latest launch have told, or NULL */
    guint incidents;
    const char *stop_reason; /* why the session must end early, or NULL */
    gboolean signalled;
    void (*on_progress)(void *context, const Series *series, guint64 x);
    void *progress_context;
} Session;

/* Parses the command line and finds the site and the MPIs. It writes and launches nothing. */
Session *session_new(int argc, char **argv, const char *summary, GError **error);
/* Also removes the work folder. */
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* Fails on a login node, unless --local was given. */
gboolean session_check_login_node(const Session *session, GError **error);
gboolean session_make_work_folder(Session *session, const char *folder, GError **error);
/* Builds each MPI's probe program and pairs it with its launcher. Fails if no MPI is usable. */
gboolean session_prepare_libraries(Session *session, GError **error);
gboolean session_needs_a_library(const Session *session, GError **error);

/* Where data files go. */
const char *session_scratch(const Session *session);
Library *session_library(const Session *session, const char *name);
/* The probe's set= and unset= words for a setting. */
const char *const *session_rank_words(Session *session, const Library *library, const char *setting,
                                      GError **error);
/* Whether a signal, the deadline or an incident has ended the session. */
gboolean session_must_stop(Session *session);
