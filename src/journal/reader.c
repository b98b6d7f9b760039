#include "journal/reader.h"

#include "base/error.h"
#include "base/text.h"
#include "journal/fields.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define HEADER_START "{\"type\":\"run\""

/* Each returns what is wrong with the record, or NULL. */

static const char *apply_series(Run *run, const json_t *record, guint64 index)
{
    if (index > run->series->len)
        return "series";
    if (index == run->series->len)
        g_ptr_array_add(run->series, series_new());
    Series *series = run->series->pdata[index];
    series->index = index;
    const char *wrong = fields_read(record, series_fields, series);
    const Space *space = &series->space;
    if (!wrong && (space->step == 0 || space->from < space->step))
        return "space.step";
    /* Probe names become file names. */
    if (!wrong &&
        (!*series->probe || series->probe[strspn(series->probe, G_CSET_a_2_z G_CSET_DIGITS "-")]))
        return "probe";
    return wrong;
}

static const char *apply_point(Run *run, const json_t *record, Series *series)
{
    Trial trial;
    const char *wrong = fields_read(record, trial_fields, &trial);
    if (wrong || trial.x < series->space.step)
        return wrong ? wrong : "x";
    g_array_append_val(series->found.trials, trial);
    run->last_launch = MAX(run->last_launch, trial.launch);
    return NULL;
}

static const char *apply_launch(Run *run, const json_t *record, Series *series)
{
    Launch launch;
    const char *wrong = fields_read(record, launch_fields, &launch);
    if (wrong)
        return wrong;
    run_add_launch(run, series, &launch);
    return NULL;
}

static const char *apply_facts(json_t *by_name, json_t *record)
{
    const char *name = fact_text(record, "name");
    json_t *facts = json_object_get(record, "facts");
    if (!json_is_object(facts))
        return "facts";
    facts_merge(by_name, name, facts);
    return NULL;
}

static const char *apply_record(Run *run, json_t *record)
{
    const char *type = json_string_value(json_object_get(record, "type"));
    if (!type)
        return "type";
    guint64 index = (guint64)json_integer_value(json_object_get(record, "series"));
    Series *series = index < run->series->len ? run->series->pdata[index] : NULL;
    if (g_str_equal(type, "point"))
        return series ? apply_point(run, record, series) : "series";
    if (g_str_equal(type, "launch"))
        return series ? apply_launch(run, record, series) : "series";
    if (g_str_equal(type, "void") && series) {
        series_void_failures(series,
                             (guint64)json_integer_value(json_object_get(record, "launch")));
        return NULL;
    }
    if (g_str_equal(type, "series"))
        return apply_series(run, record, index);
    if (g_str_equal(type, "mpi"))
        return apply_facts(run->mpis, record);
    if (g_str_equal(type, "setting"))
        return apply_facts(run->settings, record);
    if (g_str_equal(type, "suspect"))
        return apply_facts(run->suspects, record);
    if (!g_str_equal(type, "session"))
        return "type";
    run_add_session(run, json_incref(record));
    return NULL;
}

static gboolean apply_header(Run *run, json_t *record, const char *path, GError **error)
{
    json_int_t format = json_integer_value(json_object_get(record, "format"));
    if (!g_str_equal(fact_text(record, "type"), "run") || format < 1)
        return bad_input(error, "%s is not a journal of mpilimits", path);
    if (format > JOURNAL_FORMAT)
        return bad_input(error,
                         "%s has format %" JSON_INTEGER_FORMAT ", and this mpilimits reads up to "
                         "format %d: use a newer release",
                         path, format, JOURNAL_FORMAT);
    run->header = json_incref(record);
    run->plan = fact_text(record, "plan");
    return TRUE;
}

static gboolean apply_line(Run *run, const char *line, gsize length, const char *path,
                           guint64 number, GError **error)
{
    json_auto_t *record = json_loadb(line, length, 0, NULL);
    if (!run->header)
        return apply_header(run, record, path, error);
    const char *wrong = json_is_object(record) ? apply_record(run, record) : "JSON";
    return !wrong || bad_input(error, "%s:%" G_GUINT64_FORMAT ": the line is damaged (bad %s)",
                               path, number, wrong);
}

Run *journal_replay(FILE *file, const char *path, gsize *intact, GError **error)
{
    g_autoptr(Run) run = run_new();
    g_autofree char *line = NULL;
    size_t capacity = 0;
    *intact = 0;
    guint64 number = 0;
    for (ssize_t length; (length = getline(&line, &capacity, file)) > 0; *intact += (gsize)length) {
        gboolean torn = line[length - 1] != '\n';
        /* Anything but the start of our own header is someone else's file. */
        if (torn && (run->header ||
                     !strncmp(line, HEADER_START, MIN((size_t)length, strlen(HEADER_START)))))
            break;
        if (!apply_line(run, line, (gsize)length, path, ++number, error))
            return NULL;
    }
    if (ferror(file)) {
        unable(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&run);
}

Run *run_load(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, JOURNAL_NAME, NULL);
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file) {
        bad_input(error, "%s is not a run folder: cannot read its " JOURNAL_NAME, folder);
        return NULL;
    }
    gsize intact;
    g_autoptr(Run) run = journal_replay(file, path, &intact, error);
    fclose(file);
    if (run && !run->header) {
        bad_input(error, "%s is empty", path);
        return NULL;
    }
    return g_steal_pointer(&run);
}
