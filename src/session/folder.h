/* A run's folder, while a session holds it. */
#pragma once

#include "journal/reader.h"
#include "journal/writer.h"
#include "session/session.h"

#define BATCH_SCRIPT "batch.sh"

typedef struct {
    const char *name; /* as the user knows it */
    const char *path; /* absolute */
    gboolean made;    /* by this session */
    Journal *journal;
    Run *run;
} Folder;

/* --out, or the results/<time> that a run would take now. */
const char *folder_propose(const Request *request);
/* Creates it. Where another run has just taken that results/<time>, it takes the next. It refuses
 * a folder in which one of our names is someone else's file. */
gboolean folder_make(Folder *folder, const Request *request, GError **error);
/* Creates, claims and opens it, with the session's work folder. */
gboolean folder_open(Folder *folder, Session *session, GError **error);
/* Removes the work folder; and all that folder_open() made, if nothing has been recorded. */
void folder_close(Folder *folder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Folder, folder_close)

/* --link: never replaces anything but a symbolic link. */
void folder_link(const Request *request, const char *folder);
