#include "schedule/attempt.h"

#include "base/files.h"
#include "schedule/judge.h"

const Launch *last_launch(const Series *series)
{
    return &g_array_index(series->found.launches, Launch, series->found.launches->len - 1);
}

/* Only launches that went wrong leave a log. Losing one must not cost a result. */
static void save_log(const Session *session, const Launch *launch, const Observation *seen)
{
    g_autofree char *stacks = account_stacks(&seen->account);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "$ %s\n", launch->command);
    g_string_append_len(text, seen->child.log->str, (gssize)seen->child.log->len);
    g_string_append(text, stacks);
    const char *folder = intern_printf("%s/" LOG_FOLDER, session->folder);
    g_autofree char *path = g_strdup_printf("%s/%" G_GUINT64_FORMAT ".log", folder, launch->id);
    g_file_set_contents_full(path, text->str, (gssize)text->len,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0666, NULL);
}

/* What the ranks have told about their surroundings, unless this series has changed those. */
static void record_facts(Session *session, const Series *series, const Account *account)
{
    const char *key = series->nodes == 1 ? "ranks" : "ranks_across_nodes";
    if (json_object_size(account->facts) > 0 && !*series->rlimits &&
        g_str_equal(series->setting, DEFAULT_SETTING) &&
        !json_object_get(json_object_get(session->run->mpis, series->mpi), key))
        journal_mpi(session->journal, series->mpi, json_pack("{sO}", key, account->facts));
}

gboolean attempt_run(Session *session, Series *series, const Attempt *attempt, gboolean recorded,
                     GError **error)
{
    Journal *journal = recorded ? session->journal : NULL;
    Launch launch = {.id = recorded ? ++session->last_launch : g_random_int(),
                     .role = attempt->role};
    g_auto(CommandLine) line = command_line_for_points(session, series, attempt, launch.id);
    Series before = *series;
    Observation seen;
    gboolean started = supervise(session, journal, series, attempt, &line, launch.id, &seen, error);
    if (started) {
        launch.x = seen.account.last_begun ? seen.account.last_begun : VALUE_AT(attempt->points, 0);
        launch.seconds = seen.seconds;
        launch.overhead_seconds = seen.account.ready ? seen.overhead_seconds : 0;
        launch.command = command_line_text(&line);
        judge_launch(session, journal, series, attempt, &seen, &launch);
        if (*seen.account.note)
            series->found.note = seen.account.note;
        journal_launch(journal, series, &launch);
        json_decref(session->rank_facts);
        session->rank_facts = json_incref(seen.account.facts);
    }
    if (started && recorded) {
        if (series->space.top != before.space.top ||
            series->reach.obstacle != before.reach.obstacle ||
            series->found.note != before.found.note)
            journal_series(journal, series);
        record_facts(session, series, &seen.account);
        if (launch.ending != ENDING_FINISHED)
            save_log(session, &launch, &seen);
    }
    observation_clear(&seen);
    return started && (!recorded || journal_sync(journal, error));
}
