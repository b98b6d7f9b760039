#include "simulation.h"

#define LAUNCHES_MAX 400

typedef struct {
    Simulation *simulation;
    const Fault *fault;
    const Attempt *attempt;
    guint calls, calls_in_range;
} Job;

static gboolean is_in_range(const Fault *fault, guint64 x)
{
    return x >= fault->from && x < fault->below;
}

static gboolean call_fails(Job *job, guint64 x)
{
    const Fault *fault = job->fault;
    if (fault->leaks_after && ++job->calls > fault->leaks_after)
        return TRUE;
    if (!is_in_range(fault, x) || fault->miscounts || (fault->only_slow && job->attempt->patient))
        return FALSE;
    if (fault->every)
        return ++job->calls_in_range % fault->every == 0;
    return fault->chance == 0 || g_rand_double(fault->random) < fault->chance;
}

static gboolean one_off_strikes(Simulation *simulation, const Fault *fault, guint64 x)
{
    for (guint i = 0; i < ONE_OFFS_MAX; i++)
        if (simulation->struck[i] == x)
            return FALSE;
    for (guint i = 0; i < ONE_OFFS_MAX; i++) {
        if (fault->one_offs[i] && fault->one_offs[i] <= simulation->points &&
            !simulation->struck[i]) {
            simulation->struck[i] = x;
            return TRUE;
        }
    }
    return FALSE;
}

/* Outside a confirmation, a count fails at the step where it happens. */
static void fail_on_the_way(Job *job, Trial *trial, gboolean one_off)
{
    Simulation *simulation = job->simulation;
    if (trial->role == ROLE_CONFIRM || trial->role == ROLE_ALONE)
        return;
    guint64 asked = trial->x;
    trial->x = MIN(asked, job->fault->from);
    if (one_off)
        trial->x = (guint64)g_rand_int_range(job->fault->random, 1, (gint32)trial->x + 1);
    for (guint i = 0; one_off && i < ONE_OFFS_MAX; i++)
        if (simulation->struck[i] == asked)
            simulation->struck[i] = trial->x;
    Trial before = {trial->x - 1, trial->launch, .role = trial->role, .partial = TRUE,
                    .seconds = 1};
    if (before.x)
        g_array_append_val(simulation->trials, before);
}

static gboolean point_passes(Job *job, guint index)
{
    Simulation *simulation = job->simulation;
    const Fault *fault = job->fault;
    const Attempt *attempt = job->attempt;
    Trial trial = {.x = VALUE_AT(attempt->points, index),
                   .launch = simulation->launches,
                   .role = attempt->role,
                   .phase = PHASE_OPERATION};
    g_assert_cmpuint(trial.x % simulation->space.step, ==, 0);
    g_assert_cmpuint(trial.x, <=, simulation->space.top);
    trial.seconds = 1e-3 + 1e-9 * (double)trial.x;
    simulation->points++;
    gboolean one_off = one_off_strikes(simulation, fault, trial.x);
    gboolean failed = one_off || (index > 0 && fault->fails_later && trial.x >= fault->fails_later);
    for (guint repeats = index < attempt->repeated ? CONFIRM_REPEATS : 1;
         !failed && trial.repeats < repeats; trial.repeats += !failed)
        failed = call_fails(job, trial.x);
    if (failed) {
        trial.outcome =
            one_off ? (Outcome)g_rand_int_range(fault->random, OUTCOME_ERROR, OUTCOME_OOM + 1)
                    : fault->outcome;
        trial.provisional = trial.outcome == OUTCOME_HANG && !attempt->patient;
        simulation->patient_hangs += trial.outcome == OUTCOME_HANG && attempt->patient;
    }
    if (failed && simulation->space.growth == GROWTH_ACCUMULATE)
        fail_on_the_way(job, &trial, one_off);
    g_array_append_val(simulation->trials, trial);
    if (!failed && fault->miscounts && is_in_range(fault, trial.x))
        g_array_append_val(simulation->trials,
                           ((Trial){trial.x, trial.launch, OUTCOME_WRONG, PHASE_VERIFY, trial.role,
                                    .miscount = TRUE}));
    return !failed;
}

void simulate_launch(Simulation *simulation, const Fault *fault, const Attempt *attempt)
{
    g_assert_cmpuint(++simulation->launches, <, LAUNCHES_MAX);
    Job job = {simulation, fault, .attempt = attempt};
    for (guint i = 0; i < attempt->points->len && point_passes(&job, i); i++)
        continue;
}

const Finding *simulate(Simulation *simulation, const Fault *fault)
{
    if (!simulation->trials)
        simulation->trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    for (;;) {
        decision_clear(&simulation->decision);
        simulation->decision = search_decide(&simulation->space, simulation->trials, 0.2);
        if (!simulation->decision.next.points)
            return &g_array_index(simulation->decision.findings, Finding, 0);
        simulate_launch(simulation, fault, &simulation->decision.next);
    }
}

void simulation_clear(Simulation *simulation)
{
    decision_clear(&simulation->decision);
    g_array_unref(simulation->trials);
}

Simulation sizes(guint64 step, guint64 to)
{
    to -= to % step;
    return (Simulation){.space = {GROWTH_SIZE, step, step, to, .top = to}};
}

guint64 draw(GRand *random, int bits)
{
    int width = g_rand_int_range(random, 5, bits);
    return ((guint64)1 << width) +
           (guint64)g_rand_double_range(random, 0, (double)((guint64)1 << width));
}

void assert_limit(const Finding *finding, guint64 from, guint64 step)
{
    g_assert_cmpint(finding->status, ==, STATUS_LIMIT);
    g_assert_cmpuint(finding->first_fail, ==, round_up(from, step));
    g_assert_cmpuint(finding->last_ok, ==, finding->first_fail - step);
}

typedef struct {
    void (*check)(GRand *);
    int cases;
} Property;

static void each_case(gconstpointer data)
{
    const Property *property = data;
    g_autoptr(GRand) random = g_rand_new_with_seed(2027);
    for (int i = 0; i < property->cases; i++)
        property->check(random);
}

void add_property(const char *path, void (*check)(GRand *), int cases)
{
    g_test_add_data_func_full(path, g_memdup2(&(Property){check, cases}, sizeof(Property)),
                              each_case, g_free);
}
