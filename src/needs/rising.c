#include "needs/rising.h"

#include <math.h>

/* What has risen for a while, and then not for this share of that while, has settled. */
#define SETTLED_SHARE 0.75
/* Fewer in a row come too often by chance. */
#define RISES_MIN 4

/* A value that merely varies sets new records until late, too; but only about ln(calls) of them. */
static gboolean rises_steadily(const CallSite *site, const Peak *peak)
{
    double calls = (double)site->calls;
    return peak->rises >= fmax(RISES_MIN, fmin(calls - 1, 2 * log(calls) + 1));
}

/* What the program sets up stops growing early in its run. But so does a loop of steps that another
 * phase follows: its site is raised up to its last call, among other calls or once a step. */
static gboolean rises_to_the_end(const Record *record, const CallSite *site, const Peak *peak,
                                 guint64 steps)
{
    double rising = peak->until - peak->since;
    if ((double)record->calls - peak->until <= SETTLED_SHARE * rising)
        return TRUE;
    gboolean like_steps = rising >= peak->own_until || (steps && site->calls >= steps);
    return like_steps && rises_steadily(site, peak) &&
           (double)site->calls - peak->own_until <= SETTLED_SHARE * peak->own_until;
}

guint64 peak_growth(const Record *record, const CallSite *site, PeakKind kind, guint64 steps)
{
    const Peak *peak = &site->peaks[kind];
    gboolean counts_up = kind == PEAK_TAG || kind == PEAK_OFFSET || kind == PEAK_FILE_SIZE;
    if (site->calls < 3 || peak->most <= peak->first || kind == PEAK_PEERS ||
        (kind == PEAK_REQUESTS && record->requests < peak->most / 2) ||
        !rises_to_the_end(record, site, peak, steps) ||
        !(counts_up || peak->most / 3 >= peak->first || rises_steadily(site, peak)))
        return 0;
    return kind >= PEAK_COMMUNICATORS ? peak->most - peak->first + 1 : peak->most - peak->first;
}
