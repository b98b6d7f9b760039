/* Brings a run's journal into line with the plan of this session. */
#pragma once

#include "session/folder.h"

/* Takes the planned series into the run: a new one, or one that is resumed with the same plan and
 * the same MPIs. */
gboolean adopt_plan(Folder *folder, const Session *session, const GPtrArray *planned,
                    const Machine *machine, GError **error);
