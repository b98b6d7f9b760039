#include "search/trial.h"

const char *const role_names[] = {"climb",   "narrow",  "confirm", "alone",
                                  "careful", "recover", "timing",  NULL};

gboolean trial_is_on_axis(const Trial *trial)
{
    return trial->phase != PHASE_FINALIZE && !trial->miscount && !trial->stray;
}

gboolean trial_has_known_cause(const Trial *trial)
{
    return trial->cause && *trial->cause && !g_str_equal(trial->cause, "unknown");
}

gboolean grows_layout(const Space *space)
{
    return space->growth == GROWTH_NODES || space->growth == GROWTH_PPN;
}
