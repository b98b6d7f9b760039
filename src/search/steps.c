#include "search/steps.h"

#define DISCARDS_BEFORE_PATIENCE 2

const Tally *tally_at(const Search *search, guint index)
{
    return index < search->tallies.values->len ? TALLY_AT(&search->tallies, index) : NULL;
}

gboolean search_plan(Search *search, Role role, GArray *points, guint repeated, gboolean patient)
{
    gboolean wary = search->tallies.dismissed >= DISMISSED_BEFORE_WARINESS && role != ROLE_CAREFUL;
    if (wary && role != ROLE_CLIMB && role != ROLE_CONFIRM)
        g_array_remove_range(points, 0, points->len / 2);
    if (wary || grows_layout(search->space))
        g_array_set_size(points, MIN(points->len, 1));
    if (grows_layout(search->space))
        repeated = 0;
    patient |= search->tallies.discards >= DISCARDS_BEFORE_PATIENCE;
    g_clear_pointer(&search->next->points, g_array_unref);
    *search->next = (Attempt){role, points, MIN(repeated, points->len), patient, wary};
    return FALSE;
}

GArray *values_of(guint64 first, guint64 second)
{
    GArray *values = values_new();
    if (first)
        g_array_append_val(values, first);
    if (second)
        g_array_append_val(values, second);
    return values;
}

gboolean search_retry(Search *search, const Tally *doubtful)
{
    return search_plan(search, ROLE_ALONE, values_of(doubtful->x, 0), 1, TRUE);
}

void search_wish_for(Search *search, Role role, guint64 x, guint repeated)
{
    if (!search->next->points && x <= search->space->top)
        search_plan(search, role, values_of(x, 0), repeated, role == ROLE_ALONE);
}

GArray *rungs_between(const Search *search, guint64 above, guint64 below)
{
    GArray *rungs = values_new();
    for (guint i = 0; i < search->ladder->len; i++)
        if (VALUE_AT(search->ladder, i) > above && VALUE_AT(search->ladder, i) < below)
            g_array_append_val(rungs, VALUE_AT(search->ladder, i));
    return rungs;
}

gboolean search_climb(Search *search, guint64 above)
{
    g_autoptr(GArray) rungs = rungs_between(search, above, G_MAXUINT64);
    return rungs->len == 0 || search->subject == SUBJECT_COUNTS ||
           search_plan(search, ROLE_CLIMB, g_steal_pointer(&rungs), 0, FALSE);
}

gboolean search_is_narrow(const Search *search, guint64 low, guint64 high)
{
    return high - low <= bracket_goal(search->space, low);
}

GArray *inner_points(const Search *search, guint64 low, guint64 high, const Tally *failing,
                     gboolean repeated)
{
    double point = predict_seconds(search->trials, low + (high - low) / 2);
    double wait = failing->failure->outcome == OUTCOME_HANG ? failing->failure->seconds : 0;
    if (repeated)
        point = MIN(point * CONFIRM_REPEATS, point + CONFIRM_SECONDS);
    return points_between(search->space, low, high, point, search->launch_seconds + wait);
}

gboolean search_make_firm(Search *search, const Tally *failing, Role role)
{
    return failing->firm || search_plan(search, role, values_of(failing->x, 0), 1, TRUE);
}
