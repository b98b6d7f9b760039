#include "schedule/judge.h"

#include "base/text.h"
#include "base/units.h"
#include "launch/survey.h"
#include "launch/warden.h"
#include "plan/ceiling.h"

#define INCIDENTS_MAX 2
/* Running out of the space that was planned for is the harness's limit. */
#define CAUSE_DISK_FULL "disk-full"

typedef struct {
    Session *session;
    Series *series;
    const Observation *seen;
    const Library *library;
    Launch *launch;
    Trial failure; /* its x is 0 if no point was open */
    const Cause *cause;
} Case;

static void conclude(Case *it, Ending ending, const char *message)
{
    it->launch->ending = ending;
    it->launch->message = message;
}

static gboolean failed_as(const Account *account, const char *kind)
{
    return g_strcmp0(account->failure_kind, kind) == 0;
}

static Trial read_failure(const Series *series, const Attempt *attempt, const Observation *seen)
{
    const Account *account = &seen->account;
    Trial failure = {.x = account->open, .outcome = OUTCOME_CRASH, .phase = account->phase};
    if (account->failure_kind) {
        failure.outcome =
            (Outcome)MAX(name_index(outcome_names, account->failure_kind), OUTCOME_ERROR);
        failure.phase = account->failure_phase;
        failure.message = account->failure_text;
    } else if (seen->silent_seconds) {
        failure.outcome = OUTCOME_HANG;
        failure.provisional = seen->provisional;
        failure.seconds = seen->silent_seconds;
        failure.message =
            intern_printf("no progress for %s", format_seconds(seen->silent_seconds).text);
    } else {
        failure.message = intern_printf("the job ended early, with status %d", seen->child.status);
    }
    if (account->finalizing) {
        failure.phase = PHASE_FINALIZE;
        failure.x = account->last_begun;
    } else if (!account->last_begun && failure.phase != PHASE_LAUNCH &&
               (grows_layout(&series->space) || series->found.trials->len == 0 ||
                TRIAL_AT(series->found.trials, 0)->phase == PHASE_INIT)) {
        /* Here starting at all is the point, or no point of the series has ever got further. */
        failure.x = VALUE_AT(attempt->points, 0);
    }
    return failure;
}

static void diagnose(Case *it, gboolean oom_killed)
{
    Trial *failure = &it->failure;
    const Catalogue *catalogue = it->session->catalogue;
    const GString *log = it->seen->child.log;
    Circumstances circumstances = {.probe = it->series->probe,
                                   .params = it->series->params,
                                   .outcome = outcome_names[failure->outcome],
                                   .phase = phase_names[failure->phase],
                                   .x = failure->x,
                                   .mpi_version = it->library->version,
                                   .message = failure->message,
                                   .nodes = series_nodes_at(it->series, it->launch->x)};
    g_autofree char *evidence = NULL;
    it->cause = catalogue_diagnose(
        catalogue, &circumstances, log->str,
        it->failure.outcome == OUTCOME_HANG ? MIN(log->len, it->seen->own_log_bytes) : log->len,
        &evidence);
    /* A rank that is killed cannot say so; its peers then report errors of their own. */
    gboolean self_reported = it->seen->account.failure_kind && failure->outcome != OUTCOME_ERROR;
    gboolean logged_oom = it->cause && g_str_equal(it->cause->id, CAUSE_OUT_OF_MEMORY) &&
                          !it->seen->account.failure_kind && failure->outcome == OUTCOME_CRASH;
    if (logged_oom || (oom_killed && !self_reported)) {
        failure->outcome = OUTCOME_OOM;
        failure->provisional = FALSE;
        failure->message = "a process was killed for lack of memory";
    }
    if (failure->outcome == OUTCOME_OOM)
        it->cause = catalogue_find(catalogue, CAUSE_OUT_OF_MEMORY);
    else if (failure->x && failure->phase != PHASE_FINALIZE && !(it->cause && it->cause->setup) &&
             series_demand(it->series, failure->x).wraps)
        it->cause = catalogue_find(catalogue, CAUSE_INT_OVERFLOW);
    failure->cause = it->cause ? g_intern_string(it->cause->id) : "unknown";
    failure->blame = it->cause ? g_intern_string(it->cause->blame) : "unknown";
    if (evidence && !strstr(evidence, failure->message) && !strstr(failure->message, evidence) &&
        !g_str_has_prefix(evidence, "mpilimits: ") && failure->outcome != OUTCOME_WRONG)
        failure->message = intern_printf("%s: %s", failure->message, evidence);
}

static gboolean smaller_layout_has_passed(const Case *it)
{
    const Series *own = it->series;
    if (!it->session->run)
        return FALSE;
    FOR_EACH_SERIES (series, it->session->run) {
        if (series->mpi != own->mpi || series->setting != own->setting ||
            series->rlimits != own->rlimits)
            continue;
        for (guint i = 0; i < series->found.trials->len; i++) {
            const Trial *trial = TRIAL_AT(series->found.trials, i);
            if (trial->outcome == OUTCOME_OK &&
                series_ranks_at(series, trial->x) < series_ranks_at(own, it->failure.x))
                return TRUE;
        }
    }
    return FALSE;
}

/* The nodes are looked at first: a failure on a broken cluster says nothing about the MPI. */
static gboolean lost_the_cluster(Case *it, const Survey *survey)
{
    Session *session = it->session;
    gboolean unkillable = survey->unkillable || it->seen->child.status == WARDEN_EXIT_UNKILLABLE;
    if (!survey->complaint && !unkillable)
        return FALSE;
    if (!session_must_stop(session) && !site_allocation_lasts(session->site))
        session->stop_reason = "the allocation has ended";
    if (session->stop_reason) {
        conclude(it, ENDING_STOPPED, session->stop_reason);
        return TRUE;
    }
    const char *what = unkillable ? "a rank could not be killed"
                                  : intern_printf("a node was lost (%s)", survey->complaint);
    guint64 x = it->seen->account.last_begun;
    if (!it->seen->account.started) {
        conclude(
            it, ENDING_SETUP,
            intern_printf("the nodes are not usable (%s)", unkillable ? what : survey->complaint));
        return TRUE;
    }
    it->launch->x = x ? x : it->launch->x;
    conclude(it, ENDING_INCIDENT,
             intern_printf("%s at %s, which is not tried again", what,
                           format_count(it->launch->x).text));
    series_lower_ceiling(it->series, it->launch->x, it->launch->message);
    if (++session->incidents >= INCIDENTS_MAX)
        session->stop_reason = "two launches have each cost a node or left a rank behind";
    return TRUE;
}

/* A count that fails on the way up has passed the step before. While a bracket is checked, the
 * failure stays with the point that was asked for: an earlier point may have leaked. */
static gboolean fails_at_step(const Account *account, const Attempt *attempt)
{
    return account->step && !account->finalizing && attempt->role != ROLE_CONFIRM &&
           attempt->role != ROLE_ALONE;
}

static void record_step_before(Case *it, Journal *journal, const Attempt *attempt)
{
    const Account *account = &it->seen->account;
    const GArray *trials = it->series->found.trials;
    const Trial *last = trials->len ? TRIAL_AT(trials, trials->len - 1) : NULL;
    if (account->step == 1 ||
        (last && last->launch == it->launch->id && last->x == account->step - 1))
        return;
    journal_trial(journal, it->series,
                  &(Trial){.x = account->step - 1,
                           .launch = it->launch->id,
                           .role = attempt->role,
                           .phase = PHASE_OPERATION,
                           .partial = TRUE,
                           .seconds = it->seen->seconds - it->seen->overhead_seconds,
                           .message = "",
                           .cause = "",
                           .blame = ""});
}

static gboolean is_no_finding(Case *it)
{
    const Account *account = &it->seen->account;
    const Trial *failure = &it->failure;
    gboolean disk_full = it->cause && g_str_equal(it->cause->id, CAUSE_DISK_FULL);
    if (failed_as(account, KIND_UNSUPPORTED)) {
        conclude(it, ENDING_UNSUPPORTED, account->failure_text);
        it->series->reach.unsupported = TRUE;
        it->series->reach.obstacle = account->failure_text;
    } else if (failure->x && (failed_as(account, KIND_CEILING) || disk_full)) {
        conclude(it, ENDING_STOPPED, disk_full ? failure->message : account->failure_text);
        series_lower_ceiling(it->series, failure->x, it->launch->message);
    } else if (failed_as(account, KIND_MISLAUNCHED)) {
        conclude(it, ENDING_SETUP, account->failure_text);
    } else if (failure->outcome != OUTCOME_HANG && account_may_be_incomplete(account)) {
        conclude(it, ENDING_STRAY, "the ranks could not write their records: is the disk full?");
    } else if (it->cause && it->cause->setup) {
        conclude(it, ENDING_SETUP, intern_printf("%s: %s", it->cause->title, failure->message));
    } else if (failure->phase == PHASE_LAUNCH) {
        conclude(it, ENDING_SETUP, intern_printf("no rank started: %s", failure->message));
    } else if (!failure->x) {
        conclude(it, ENDING_STRAY, intern_printf("died between points: %s", failure->message));
    } else if (failure->phase == PHASE_INIT && !smaller_layout_has_passed(it)) {
        conclude(it, ENDING_SETUP, intern_printf("MPI_Init fails: %s", failure->message));
    } else {
        return FALSE;
    }
    return TRUE;
}

void judge_launch(Session *session, Journal *journal, Series *series, const Attempt *attempt,
                  const Observation *seen, Launch *launch)
{
    const Account *account = &seen->account;
    Case it = {session, series, seen, session_library(session, series->mpi), .launch = launch};
    /* The launcher's status is not asked: all ranks have verified, and rank 0 has finalized. */
    if (account->done && !account->failure_kind && !seen->silent_seconds) {
        conclude(&it, ENDING_FINISHED, "");
        return;
    }
    if (session_must_stop(session)) {
        conclude(&it, ENDING_STOPPED, session->stop_reason);
        return;
    }
    Survey survey = survey_nodes(session, it.library, series_nodes_at(series, launch->x));
    if (lost_the_cluster(&it, &survey))
        return;
    if (seen->stopped) {
        conclude(&it, ENDING_STOPPED, series->reach.top_reason);
        return;
    }
    it.failure = read_failure(series, attempt, seen);
    gboolean at_step = fails_at_step(account, attempt);
    if (at_step)
        it.failure.x = account->step;
    diagnose(&it, survey.oom_killed);
    if (is_no_finding(&it))
        return;
    if (at_step)
        record_step_before(&it, journal, attempt);
    it.failure.launch = launch->id;
    it.failure.role = attempt->role;
    it.failure.total_bytes = series_demand(series, it.failure.x).total_bytes;
    journal_trial(journal, series, &it.failure);
    conclude(&it, ENDING_FAILED, "");
}
