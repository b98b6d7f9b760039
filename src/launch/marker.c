#include "launch/marker.h"

#include "base/files.h"
#include "base/pairs.h"
#include "base/process.h"
#include "launch/account.h"

#include <string.h>

gboolean marker_write(const char *path, const Orders *orders, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "boot=%s series=%" G_GUINT64_FORMAT " launch=%" G_GUINT64_FORMAT " points=",
                    boot_id(), orders->series->index, orders->id);
    for (guint i = 0; i < orders->attempt.points->len; i++)
        g_string_append_printf(text, "%" G_GUINT64_FORMAT ",", VALUE_AT(orders->attempt.points, i));
    return g_file_set_contents_full(path, text->str, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0666, error);
}

/* Either the journal or the ranks' records may have lost their last lines. */
static guint64 point_reached(const Series *series, guint64 launch, const char *points,
                             const char *records)
{
    g_auto(Account) account = account_new(records);
    account_update(&account);
    const Position *at = &account.story.at;
    if (account.story.finalizing)
        return 0;
    if (series->space.growth == GROWTH_ACCUMULATE)
        return MAX(at->step ? at->step : at->x, 1);
    guint passes = 0;
    for (guint i = 0; i < series->found.trials->len; i++) {
        const Trial *trial = TRIAL_AT(series->found.trials, i);
        passes += trial->launch == launch && trial->outcome == OUTCOME_OK;
    }
    g_auto(GStrv) values = split_list(points);
    passes = MAX(passes, account.passes->len);
    return passes < g_strv_length(values) ? g_ascii_strtoull(values[passes], NULL, 10) : 0;
}

GArray *markers_find_casualties(const char *work, const Run *run)
{
    GArray *casualties = g_array_new(FALSE, FALSE, sizeof(Casualty));
    g_autoptr(GPtrArray) names = folder_entries(work, MARKER_SUFFIX);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(work, names->pdata[i], NULL), *text = NULL;
        if (!g_file_get_contents(path, &text, NULL, NULL) || !pair_text(text, "points") ||
            g_strcmp0(pair_text(text, "boot"), boot_id()) == 0)
            continue;
        Casualty casualty = {pair_number(text, "series", G_MAXUINT64),
                             .launch = pair_number(text, "launch", 0)};
        path[strlen(path) - strlen(MARKER_SUFFIX)] = '\0';
        if (casualty.series < run->series->len)
            casualty.x = point_reached(run->series->pdata[casualty.series], casualty.launch,
                                       pair_text(text, "points"), path);
        if (casualty.x)
            g_array_append_val(casualties, casualty);
    }
    return casualties;
}
