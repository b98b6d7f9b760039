#include "tools/failing_row.h"

#include "base/error.h"

static gboolean row_matches(const Threshold *row, const char *id, const char *mpi,
                            const char *setting)
{
    return g_str_has_prefix(row->id, id) && (!mpi || g_str_equal(row->series->mpi, mpi)) &&
           (!setting || g_str_equal(row->series->setting, setting));
}

const Threshold *choose_failing_row(const GArray *thresholds, const char *id, const char *mpi,
                                    const char *setting, GError **error)
{
    gboolean only_thresholds = FALSE;
    for (guint i = 0; i < thresholds->len; i++) {
        const Threshold *row = THRESHOLD_AT(thresholds, i);
        only_thresholds |= row->kind == ROW_THRESHOLD && row->finding.failure &&
                           row_matches(row, id, mpi, setting);
    }
    const Threshold *chosen = NULL;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_autoptr(GString) candidates = g_string_new(NULL);
    guint count = 0, passing = 0;
    for (guint i = 0; i < thresholds->len; i++) {
        const Threshold *row = THRESHOLD_AT(thresholds, i);
        const Series *series = row->series;
        gboolean matches =
            row_matches(row, id, mpi, setting) && (row->kind == ROW_THRESHOLD || !only_thresholds);
        passing += matches && !row->finding.failure;
        if (!row->finding.failure)
            continue;
        g_ptr_array_add(ids, (gpointer)row->id);
        if (!matches || (chosen && chosen->series == series && chosen->kind == row->kind))
            continue;
        chosen = row;
        if (count++ < 20)
            g_string_append_printf(candidates, "\n  %s --mpi %s --setting %s    (%s)", row->id,
                                   series->mpi, series->setting, series_title(series));
    }
    g_ptr_array_add(ids, NULL);
    if (count > 1)
        bad_input(error, "several failing series match '%s':%s", id, candidates->str);
    else if (count == 0 && passing)
        bad_input(error, "'%s' has not failed, so there is nothing to reproduce", id);
    else if (count == 0 &&
             choose_name("failing series", (const char *const *)ids->pdata, id, error) >= 0)
        bad_input(error, "'%s' has not failed with that MPI and setting", id);
    return count == 1 ? chosen : NULL;
}
