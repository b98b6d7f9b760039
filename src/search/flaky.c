#include "search/flaky.h"

#define CAREFUL_LAUNCHES_MAX 16
#define CAREFUL_RUNGS 4
#define COSTLY_SECONDS 5

static gboolean is_dependable(const Search *search, const Tally *tally)
{
    return search->space->racy ? tally->all.passes >= RACY_LAUNCHES : tally->repeats > 0;
}

/* The ends of a flaky range are uncertain anyway, so the last percent is not worth long points. */
static gboolean is_close_enough(const Tally *low, const Tally *high)
{
    return low->seconds > COSTLY_SECONDS && high->x - low->x <= high->x / 100;
}

gboolean narrow_carefully(Search *search, Finding *finding)
{
    const Tally *high = tally_at(search, search->high), *low = NULL;
    for (guint i = search->start; i < search->high; i++)
        if (is_dependable(search, tally_at(search, i)))
            low = tally_at(search, i);
    finding->status = STATUS_FLAKY;
    finding->last_ok = low ? low->x : 0;
    for (guint i = search->high; tally_at(search, i); i++) {
        finding->failures += tally_at(search, i)->all.failures;
        finding->tries += tally_at(search, i)->all.failures + tally_at(search, i)->all.passes;
    }

    guint budget = CAREFUL_LAUNCHES_MAX * (search->space->racy ? RACY_LAUNCHES : 1);
    g_autoptr(GArray) points = NULL;
    if (!low) {
        points = rungs_between(search, 0, high->x);
        guint kept = MIN(points->len, grows_layout(search->space) ? 1 : CAREFUL_RUNGS);
        g_array_remove_range(points, 0, points->len - kept);
        if (search->space->growth == GROWTH_ACCUMULATE && high->x > 1)
            g_array_append_val(points, (guint64){high->x - MAX(1, high->x / 500)});
    } else if (!search_is_narrow(search, low->x, high->x) && !is_close_enough(low, high)) {
        points = inner_points(search, low->x, high->x, high, TRUE);
    }
    if (points && points->len > 0 && search->tallies.careful_launches < budget)
        return search_plan(search, ROLE_CAREFUL, g_steal_pointer(&points), G_MAXUINT, FALSE);
    if (!search_make_firm(search, high, ROLE_CAREFUL))
        return FALSE;
    /* The range is real, but its lowest failure may be a one-off. */
    finding->confirmed = high->all.failures > 1 || high->standing == STANDING_ERRATIC;
    if (!finding->confirmed)
        search_wish_for(search, ROLE_ALONE, high->x, 1);
    return TRUE;
}

gboolean is_flaky(const Search *search)
{
    for (guint i = search->high; tally_at(search, i); i++) {
        const Tally *tally = tally_at(search, i);
        if (tally->standing == STANDING_ERRATIC || tally->careful)
            return TRUE;
        if (search->space->keep_going && tally->standing == STANDING_PASSES)
            break;
    }
    return FALSE;
}
