#include "launch/supervise.h"

#include "base/units.h"
#include "plan/ceiling.h"

#define DEADLINE_FACTOR 20
#define PROVISIONAL_MIN_SECONDS 1.0
/* Every look wakes this process, on cores that the ranks may be timed on. */
#define LOCAL_LOOK_SECONDS 0.02
#define REMOTE_LOOK_SECONDS 0.1
/* After a rank has failed, the launcher may add to the log for so long. */
#define LAST_WORDS_SECONDS 1.0
#define STACKS_SECONDS 0.12
/* A point that is predicted to take longer ends the climb, unless --timeout is raised. */
#define POINT_TIMEOUTS_MAX 8
#define POINT_MIN_MAX_SECONDS 120

typedef struct {
    Session *session;
    Journal *journal;
    Series *series;
    const Attempt *attempt;
    const CommandLine *line;
    guint64 id;
    Observation *seen;
    guint64 predicted_for;
    double predicted;
} Watch;

static void take_passes(Watch *watch, gboolean at_end)
{
    Account *account = &watch->seen->account;
    /* Counts passed on the way up prove nothing until it is known how the point ended. */
    if (account->open && watch->series->space.growth == GROWTH_ACCUMULATE && !at_end)
        return;
    for (guint i = 0; i < account->passes->len; i++) {
        Trial *trial = TRIAL_AT(account->passes, i);
        trial->launch = watch->id;
        trial->role = watch->attempt->role;
        trial->total_bytes = series_demand(watch->series, trial->x).total_bytes;
        journal_trial(watch->journal, watch->series, trial);
    }
    g_array_set_size(account->passes, 0);
}

/* The whole timeout is spent on that once for an MPI and setting, not once for each launch. */
static gboolean finalize_is_known_to_hang(const Run *run, const Series *own)
{
    FOR_EACH_SERIES (series, run) {
        gboolean alike = series->mpi == own->mpi && series->setting == own->setting &&
                         (series->nodes == 1) == (own->nodes == 1);
        for (guint i = 0; alike && i < series->found.trials->len; i++) {
            const Trial *trial = TRIAL_AT(series->found.trials, i);
            if (trial->phase == PHASE_FINALIZE && trial->outcome == OUTCOME_HANG &&
                !trial->provisional)
                return TRUE;
        }
    }
    return FALSE;
}

/* How long the launch may now be silent. */
static double allowed_silence(Watch *watch, gboolean *provisional)
{
    const Account *account = &watch->seen->account;
    double timeout = watch->session->request->timeout;
    double start_up = start_up_seconds(watch->session, &watch->line->placement);
    *provisional = FALSE;
    if (!account->ready)
        return start_up;
    if (account->finalizing) {
        /* Closing connections grows with the ranks as opening them does. */
        double whole = timeout + watch->seen->overhead_seconds * 2;
        *provisional =
            !watch->journal || finalize_is_known_to_hang(watch->session->run, watch->series);
        return *provisional ? MIN(whole, PROVISIONAL_MIN_SECONDS + watch->seen->overhead_seconds)
                            : whole;
    }
    if (account->last_begun != watch->predicted_for) {
        watch->predicted_for = account->last_begun;
        /* A count reports every step, and a step does not take longer as a point does. */
        watch->predicted = watch->series->space.growth == GROWTH_ACCUMULATE
                               ? 0
                               : predict_seconds(watch->series->found.trials, account->last_begun);
    }
    /* With nothing to go by, a large first point may be slow at no less than 100 MB a second. */
    double unknown = watch->predicted > 0 || !account->open
                         ? 0
                         : (double)series_demand(watch->series, account->open).memory / 1e8;
    double expected = MAX(DEADLINE_FACTOR * watch->predicted, unknown);
    double whole = MAX(timeout, expected), brief = MAX(PROVISIONAL_MIN_SECONDS, expected);
    *provisional = !watch->attempt->patient && account->open && brief < whole;
    return *provisional ? brief : whole;
}

static gboolean stop_if_too_slow(Watch *watch)
{
    const Account *account = &watch->seen->account;
    double most = MAX(POINT_MIN_MAX_SECONDS, POINT_TIMEOUTS_MAX * watch->session->request->timeout);
    if (watch->attempt->role != ROLE_CLIMB || !account->open ||
        account->open != watch->predicted_for || watch->predicted <= most ||
        grows_layout(&watch->series->space))
        return FALSE;
    series_lower_ceiling(watch->series, account->open,
                         intern_printf("the next point would take about %s (a higher --timeout "
                                       "allows that)",
                                       format_seconds(watch->predicted).text));
    return TRUE;
}

static void watch_launch(Watch *watch)
{
    Session *session = watch->session;
    Observation *seen = watch->seen;
    double look = site_is_lone(session->site) ? LOCAL_LOOK_SECONDS : REMOTE_LOOK_SECONDS;
    double start = monotonic_seconds(), progressed = start, looked = start;
    while (child_wait(&seen->child, look)) {
        double now = monotonic_seconds();
        /* If this process was suspended, so were the ranks, or it has not been listening. */
        if (account_update(&seen->account) || now - looked > PROVISIONAL_MIN_SECONDS)
            progressed = now;
        if (!seen->account.ready)
            seen->overhead_seconds = now - start;
        take_passes(watch, FALSE);
        if (session->on_progress)
            session->on_progress(session->progress_context, watch->series,
                                 seen->account.last_begun);
        looked = monotonic_seconds();
        if (seen->account.failure_kind) {
            child_wait(&seen->child, LAST_WORDS_SECONDS);
            return;
        }
        double allowed = allowed_silence(watch, &seen->provisional);
        seen->stopped = session_must_stop(session) || stop_if_too_slow(watch);
        if (!seen->stopped && now - progressed > allowed)
            seen->silent_seconds = allowed;
        if (seen->stopped || seen->silent_seconds)
            return;
    }
    account_update(&seen->account);
}

gboolean supervise(Session *session, Journal *journal, Series *series, const Attempt *attempt,
                   const CommandLine *line, guint64 id, Observation *seen, GError **error)
{
    *seen = (Observation){0};
    double start = monotonic_seconds();
    if (!account_open(&seen->account, line->records, error) ||
        !command_line_start(line, session, &seen->child, error))
        return FALSE;
    Watch watch = {session, journal, series, attempt, line, id, .seen = seen};
    watch_launch(&watch);
    seen->own_log_bytes = seen->child.log->len;
    if (seen->silent_seconds && !seen->provisional && seen->account.started) {
        child_ask_where(&seen->child);
        child_wait(&seen->child, site_is_lone(session->site) ? STACKS_SECONDS : LAST_WORDS_SECONDS);
    }
    child_finish(&seen->child);
    take_passes(&watch, TRUE);
    seen->seconds = monotonic_seconds() - start;
    return TRUE;
}

void observation_clear(Observation *seen)
{
    account_close(&seen->account);
    if (seen->child.log)
        g_string_free(seen->child.log, TRUE);
}
