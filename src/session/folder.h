/* A run's folder: claiming it, and bringing its journal into line with the plan. */
#pragma once

#include "session/session.h"

#define BATCH_SCRIPT "batch.sh"

/* --out, or a new results/<time>. */
const char *folder_choose(const Request *request);
/* Refuses a folder in which one of our names is someone else's file. */
gboolean folder_check(const char *folder, GError **error);
/* Creates, locks and opens it, with its work folder. */
gboolean folder_open(Session *session, const char *folder, GError **error);
/* Removes again what folder_open() made, if nothing has been recorded. */
void folder_abandon(Session *session);

/* Takes the planned series into the run: a new one, or one that is resumed with the same plan and
 * the same MPIs. */
gboolean folder_adopt_plan(Session *session, const GPtrArray *planned, const Machine *machine,
                           GError **error);

/* --link: never replaces anything but a symbolic link. */
void folder_link(const Request *request, const char *folder);
