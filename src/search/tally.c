#include "search/tally.h"

/* A fault that strikes one call in three looks steady on both sides of a bracket, eight times
 * each, once in 170,000 searches. */
#define ALONE_TRIES 8
#define COSTLY_ALONE_TRIES 3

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
        if (trial->provisional && trial->phase != PHASE_FINALIZE) {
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
    if (trial->role == ROLE_ALONE)
        score(&tally->alone, trial);
    if (passed(trial) && !trial->partial &&
        (trial->role == ROLE_CONFIRM || trial->role == ROLE_CAREFUL))
        tally->repeats += MAX(trial->repeats, 1);
    tally->timings += trial->role == ROLE_TIMING;
    tally->careful |= trial->role == ROLE_CAREFUL;
    tally->seconds = MAX(tally->seconds, trial->seconds);
    if (!tally->dissent && passed(trial) != passed(tally->first))
        tally->dissent = trial;
    if (!passed(trial) && !tally->firm) {
        tally->failure = trial;
        tally->firm = !trial->provisional;
    }
}

guint tally_alone_tries(const Tally *tally)
{
    return tally->first->seconds > COSTLY_SECONDS ? COSTLY_ALONE_TRIES : ALONE_TRIES;
}

static void forgive(Tally *tally)
{
    guint agreeing = passed(tally->first) ? tally->alone.passes : tally->alone.failures;
    if (!tally->dissent || agreeing < tally_alone_tries(tally) ||
        agreeing < tally->alone.passes + tally->alone.failures)
        return;
    tally->forgiven = TRUE;
    tally->dissent = NULL;
    *(passed(tally->first) ? &tally->all.failures : &tally->all.passes) = 0;
}

Tallies tallies_of(const GArray *trials)
{
    Tallies tallies = {.values = g_array_new(FALSE, FALSE, sizeof(Tally))};
    guint discarded_below = discard_point(trials, &tallies.discards);
    gboolean teardown_fails = FALSE;
    guint64 careful_launch = 0;
    for (guint i = 0; i < trials->len; i++) {
        const Trial *trial = TRIAL_AT(trials, i);
        teardown_fails |= !passed(trial) && trial->phase == PHASE_TEARDOWN &&
                          !(trial->provisional && i < discarded_below);
        if (trial->role == ROLE_CAREFUL && trial->launch != careful_launch) {
            careful_launch = trial->launch;
            tallies.careful_launches++;
        }
    }
    g_autoptr(GPtrArray) valid = g_ptr_array_new();
    for (guint i = 0; i < trials->len; i++) {
        Trial *trial = TRIAL_AT(trials, i);
        if (trial->phase != PHASE_FINALIZE && !(trial->provisional && i < discarded_below) &&
            !(trial->partial && teardown_fails))
            g_ptr_array_add(valid, trial);
    }
    g_ptr_array_sort(valid, compare_trials);
    for (guint i = 0; i < valid->len;) {
        Tally tally = {.first = valid->pdata[i]};
        for (tally.x = tally.first->x; i < valid->len && ((Trial *)valid->pdata[i])->x == tally.x;)
            count(&tally, valid->pdata[i++]);
        forgive(&tally);
        g_array_append_val(tallies.values, tally);
    }
    return tallies;
}
