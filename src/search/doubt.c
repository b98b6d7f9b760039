#include "search/doubt.h"

/* A fault that strikes one call in three passes so many calls once in ten million tries. */
#define CLEAN_CALLS 40
#define CLEAN_LAUNCHES 3
/* Where a launch has time for only one call. That fault passes these once in 26 tries, and must
 * then escape the rest of the search as well. */
#define LAUNCHES_MAX 8
/* It fails at the same later call in so many launches once in 1,600 tries. */
#define LEAK_LAUNCHES 5
/* Any application makes so many calls, so a failure among them belongs to their size. */
#define EARLY_CALLS 5

Doubt doubt_resolve(Growth growth, const Trial *const *trials, guint count)
{
    guint passes = 0, failures = 0;
    guint64 calls = 0, longest_pass = 0, earliest = G_MAXUINT64, latest = 0;
    for (guint i = 0; i < count; i++) {
        const Trial *trial = trials[i];
        if (trial->role != ROLE_ALONE || trial->partial)
            continue;
        if (trial->outcome == OUTCOME_OK) {
            passes++;
            calls += MAX(trial->repeats, 1);
            longest_pass = MAX(longest_pass, MAX(trial->repeats, 1));
        } else {
            failures++;
            earliest = MIN(earliest, trial->repeats);
            latest = MAX(latest, trial->repeats);
        }
    }
    if (failures == 0)
        return passes >= LAUNCHES_MAX || (passes >= CLEAN_LAUNCHES && calls >= CLEAN_CALLS)
                   ? DOUBT_ONE_OFF
                   : DOUBT_OPEN;
    if (earliest != latest || longest_pass > earliest)
        return DOUBT_CAME_BACK;
    if (earliest == 0)
        return failures >= LAUNCHES_MAX ? DOUBT_ALWAYS_FAILS : DOUBT_OPEN;
    if (growth == GROWTH_SIZE && earliest < EARLY_CALLS)
        return DOUBT_CAME_BACK;
    return failures >= LEAK_LAUNCHES || passes >= LAUNCHES_MAX ? DOUBT_LEAK : DOUBT_OPEN;
}
