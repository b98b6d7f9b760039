#include "search/tally.h"

#include "search/doubt.h"

/* With more failures than this, a series is flaky although no single one has come back. */
#define DISMISSED_MAX 12

static gboolean passed(const Trial *trial)
{
    return trial->outcome == OUTCOME_OK;
}

/* The index below which provisional hangs no longer count: a pass where one was seen shows that
 * the short deadlines were too short. */
static guint discard_point(const GArray *trials, guint *discards)
{
    guint point = 0;
    g_autoptr(GHashTable) suspects = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < trials->len; i++) {
        Trial *trial = TRIAL_AT(trials, i);
        if (trial->provisional && trial_is_on_axis(trial)) {
            g_hash_table_add(suspects, &trial->x);
        } else if (passed(trial) && g_hash_table_contains(suspects, &trial->x)) {
            g_hash_table_remove_all(suspects);
            point = i;
            ++*discards;
        }
    }
    return point;
}

static int compare_trials(gconstpointer left, gconstpointer right)
{
    const Trial *a = *(Trial *const *)left, *b = *(Trial *const *)right;
    return a->x != b->x ? (a->x > b->x ? 1 : -1) : (a > b) - (a < b);
}

static void score(Score *sum, const Trial *trial)
{
    sum->passes += passed(trial) ? 1 : 0;
    sum->failures += passed(trial) ? 0 : 1;
}

static void count(Tally *tally, const Trial *trial)
{
    score(&tally->all, trial);
    if (trial->role == ROLE_CONFIRM && !trial->partial)
        score(&tally->confirm, trial);
    if (trial->role == ROLE_ALONE && !trial->partial)
        score(&tally->alone, trial);
    if (passed(trial) && !trial->partial &&
        (trial->role == ROLE_CONFIRM || trial->role == ROLE_CAREFUL || trial->role == ROLE_ALONE))
        tally->repeats += MAX(trial->repeats, 1);
    tally->timings += trial->role == ROLE_TIMING;
    tally->careful |= trial->role == ROLE_CAREFUL && !passed(trial);
    tally->firm |= !passed(trial) && !trial->provisional;
    tally->seconds = MAX(tally->seconds, trial->seconds);
}

/* Wrong data is never hidden. Otherwise it is the commonest outcome: a one-off may strike at the
 * limit too. */
static void choose_failure(Tally *tally, const Trial *const *trials, guint count)
{
    guint seen[OUTCOME_OOM + 1] = {0}, firm = 0, best = 0;
    for (guint i = 0; i < count; i++)
        if (!passed(trials[i]) && !trials[i]->provisional) {
            seen[trials[i]->outcome]++;
            firm++;
        }
    for (guint i = 0; i < count; i++) {
        const Trial *trial = trials[i];
        guint weight = trial->provisional                ? 1
                       : trial->outcome == OUTCOME_WRONG ? G_MAXUINT
                                                         : 1 + seen[trial->outcome];
        if (!passed(trial) && weight > best) {
            best = weight;
            tally->failure = trial;
        }
    }
    tally->split = tally->all.failures == 2 && firm == 2 && best == 2;
}

/* At a racy edge the same fault shows at neighbouring values, and seldom twice at one. */
static gboolean cause_recurs(const GPtrArray *valid, const Trial *failure)
{
    if (!trial_has_known_cause(failure))
        return FALSE;
    for (guint i = 0; i < valid->len; i++) {
        const Trial *other = valid->pdata[i];
        if (other != failure && !passed(other) && g_strcmp0(other->cause, failure->cause) == 0)
            return TRUE;
    }
    return FALSE;
}

static void settle(Tallies *tallies, Tally *tally, Doubt doubt)
{
    tally->standing = doubt == DOUBT_OPEN           ? STANDING_DOUBTFUL
                      : doubt == DOUBT_CAME_BACK    ? STANDING_ERRATIC
                      : doubt == DOUBT_ALWAYS_FAILS ? STANDING_FAILS
                                                    : STANDING_PASSES;
    tally->forgiven = tally->standing == STANDING_FAILS || tally->standing == STANDING_PASSES;
    if (tally->standing != STANDING_PASSES)
        return;
    Transient transient = {tally->failure, tally->all, doubt == DOUBT_LEAK};
    g_array_append_val(tallies->transients, transient);
    tallies->dismissed += tally->all.failures - tally->alone.failures;
    tally->all.failures = 0;
    tally->careful = FALSE;
    tally->repeats = MAX(tally->repeats, 1);
}

static void sum_up(Tallies *tallies, const Space *space, const GPtrArray *valid, gboolean dismisses)
{
    for (guint first = 0, end = 0; first < valid->len; first = end) {
        const Trial *const *trials = (const Trial *const *)valid->pdata + first;
        Tally tally = {trials[0]->x, .first = trials[0]};
        while (end < valid->len && ((Trial *)valid->pdata[end])->x == tally.x)
            count(&tally, valid->pdata[end++]);
        choose_failure(&tally, trials, end - first);
        tally.standing = tally.all.failures ? STANDING_FAILS : STANDING_PASSES;
        /* A leak may end every retry, but the calls before it have passed. */
        if (tally.failure && (tally.all.passes || tally.failure->repeats)) {
            gboolean came_back = !dismisses || (tally.careful && tally.all.failures > 1) ||
                                 (space->racy && cause_recurs(valid, tally.failure));
            settle(tallies, &tally,
                   came_back ? DOUBT_CAME_BACK : doubt_resolve(space->growth, trials, end - first));
        }
        g_array_append_val(tallies->values, tally);
    }
}

static gboolean concerns(const GArray *trials, guint index, Subject subject)
{
    const Trial *trial = TRIAL_AT(trials, index);
    if (subject == SUBJECT_POINTS)
        return trial_is_on_axis(trial);
    return trial->miscount ||
           (passed(trial) && !(index + 1 < trials->len && TRIAL_AT(trials, index + 1)->miscount));
}

Tallies tallies_of(const Space *space, const GArray *trials, Subject subject)
{
    Tallies tallies = {g_array_new(FALSE, FALSE, sizeof(Tally)),
                       .transients = g_array_new(FALSE, FALSE, sizeof(Transient))};
    guint discarded_below = discard_point(trials, &tallies.discards);
    g_autoptr(GPtrArray) relevant = g_ptr_array_new(), valid = g_ptr_array_new();
    gboolean teardown_fails = FALSE;
    guint64 careful_launch = 0;
    for (guint i = 0; i < trials->len; i++) {
        Trial *trial = TRIAL_AT(trials, i);
        if (trial->role == ROLE_CAREFUL && trial->launch != careful_launch) {
            careful_launch = trial->launch;
            tallies.careful_launches++;
        }
        if (!concerns(trials, i, subject) || (trial->provisional && i < discarded_below))
            continue;
        teardown_fails |= !passed(trial) && trial->phase == PHASE_TEARDOWN;
        g_ptr_array_add(relevant, trial);
    }
    for (guint i = 0; i < relevant->len; i++)
        if (!teardown_fails || !((Trial *)relevant->pdata[i])->partial)
            g_ptr_array_add(valid, relevant->pdata[i]);
    g_ptr_array_sort(valid, compare_trials);
    sum_up(&tallies, space, valid, TRUE);
    if (tallies.dismissed > DISMISSED_MAX) {
        g_array_set_size(tallies.values, 0);
        g_array_set_size(tallies.transients, 0);
        tallies.dismissed = 0;
        sum_up(&tallies, space, valid, FALSE);
    }
    return tallies;
}

void tallies_clear(Tallies *tallies)
{
    g_array_unref(tallies->values);
    g_array_unref(tallies->transients);
}
