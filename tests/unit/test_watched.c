/* What `predict` makes of watched runs that never ran. */
#include "base/files.h"
#include "made_runs.h"
#include "plan/params.h"
#include "plan/parse.h"

#include <math.h>

#define GATHER "out.c:7, MPI_Gatherv: displacement"
#define SEND "m.c:1, MPI_Send: count"
#define LEAK "solver.c:88, MPI_Comm_dup: communicators"

typedef void Program(WatchedJob *job, double ranks, double size, double steps);

static const char *folder;

static Usage *use(WatchedJob *job, const char *site, const char *call, const char *quantity,
                  double peak)
{
    Usage usage = {site,
                   "",
                   "",
                   call,
                   *call ? "op=gatherv addressing=elements|bytes" : "",
                   quantity,
                   (guint64)peak,
                   .usual = *call ? 0 : (guint64)peak};
    g_array_append_val(job->usages, usage);
    return USAGE_AT(job, job->usages->len - 1);
}

/* The options that name one run for each of the scales, which end at no ranks. */
static const char *watch(Program *program, const Scale *scales)
{
    static guint count;
    const char *options = "";
    for (; scales->of[BY_RANKS] > 0; scales++) { // NOLINT: the analyzer misses the last one's zeros
        const double *at = scales->of;
        g_autoptr(WatchedJob) job = watched_new(intern_printf("%s/%u", folder, count++));
        job->ppn = job->ranks = (guint64)at[BY_RANKS];
        job->size = (guint64)at[BY_SIZE];
        job->steps = (guint64)at[BY_STEPS];
        job->complete = TRUE;
        program(job, at[BY_RANKS], at[BY_SIZE], at[BY_STEPS]);
        g_assert_true(make_folder(job->folder, NULL) && watched_save(job, NULL));
        options = intern_printf("%s --watched '%s'", options, job->folder);
    }
    return options;
}

static void gather(WatchedJob *job, double ranks, double size, double steps G_GNUC_UNUSED)
{
    use(job, "out.c:7", "MPI_Gatherv", "displacement",
        fmod(4 * floor(size / ranks) * (ranks - 1), 0x1p32));
}

static void leak(WatchedJob *job, double ranks G_GNUC_UNUSED, double size G_GNUC_UNUSED,
                 double steps)
{
    use(job, "", "", "communicators", 40 + floor(steps / 3));
    use(job, "setup.c:5", "MPI_Comm_split", "communicators", 40);
    use(job, "solver.c:88", "MPI_Comm_dup", "communicators", floor(steps / 3))->grown =
        (guint64)(steps / 3);
}

static void stencil(WatchedJob *job, double ranks G_GNUC_UNUSED, double size G_GNUC_UNUSED,
                    double steps G_GNUC_UNUSED)
{
    use(job, "", "", "peers", 6);
}

static void handshake(WatchedJob *job, double ranks, double size G_GNUC_UNUSED,
                      double steps G_GNUC_UNUSED)
{
    use(job, "", "", "peers", ranks - 1);
}

static void hoard(WatchedJob *job, double ranks, double size, double steps G_GNUC_UNUSED)
{
    use(job, "", "", "memory", 30e6 + 100 * size / ranks);
}

static void idle(WatchedJob *job, double ranks, double size, double steps G_GNUC_UNUSED)
{
    use(job, "", "", "memory", 17e6 + ranks * size / 10);
}

static void died(WatchedJob *job, double ranks, double size, double steps)
{
    job->complete = size < 4e6;
    gather(job, ranks, job->complete ? size : 100, steps);
}

/* As `watch` records the count: a negative one ends the run. */
static void send_count(WatchedJob *job, double count)
{
    count = fmod(count, 0x1p32);
    job->complete = count < 0x1p31;
    use(job, "m.c:1", "MPI_Send", "count", count)->wrapped = !job->complete;
}

static void linear(WatchedJob *job, double ranks G_GNUC_UNUSED, double size,
                   double steps G_GNUC_UNUSED)
{
    send_count(job, 4 * size);
}

static void square(WatchedJob *job, double ranks G_GNUC_UNUSED, double size,
                   double steps G_GNUC_UNUSED)
{
    send_count(job, size * size);
}

static void chunked(WatchedJob *job, double ranks G_GNUC_UNUSED, double size,
                    double steps G_GNUC_UNUSED)
{
    send_count(job, fmin(4 * size, 1e9));
}

static void jumps(WatchedJob *job, double ranks G_GNUC_UNUSED, double size,
                  double steps G_GNUC_UNUSED)
{
    send_count(job, size < 1e8 ? size : 2.1e9);
    job->complete = size < 1e8;
}

static void rising(WatchedJob *job, double ranks G_GNUC_UNUSED, double size, double steps)
{
    use(job, "m.c:1", "MPI_Send", "count", size + 100 * steps)->grown = (guint64)(100 * steps);
}

static void backwards(WatchedJob *job, double ranks G_GNUC_UNUSED, double size,
                      double steps G_GNUC_UNUSED)
{
    use(job, "out.c:7", "MPI_Gatherv", "displacement", fmin(size, 0x1p32 - size));
}

typedef struct {
    const char *name;
    Program *program;
    Scale runs[5];
    const char *options, *limit;
    Verdict verdict;
    const char *says;
} Case;

// clang-format off
#define THREE_RUNS {{{2, 1e6, 10}}, {{2, 2e6, 10}}, {{4, 2e6, 10}}}
#define RANK_RUNS {{{8, 1, 1}}, {{16, 1, 1}}, {{32, 1, 1}}}
#define LARGE "--nodes 512 --ppn 128 "

static const Case cases[] = {
    {"gather/fails", gather, THREE_RUNS, LARGE "--size 7e8 --steps 1e6", GATHER, VERDICT_FAILS, "passes 2^31 at size 5.37e8; you plan 7e8"},
    {"gather/fits", gather, THREE_RUNS, LARGE "--size 4e8", GATHER, VERDICT_FITS, "at size 5.37e8"},
    {"gather/uneven", gather, {{{3, 1000001, 1}}, {{3, 2000003, 1}}, {{7, 2000003, 1}}}, LARGE "--size 7e8", GATHER, VERDICT_FAILS, "5.37e8"},
    {"gather/today", gather, {{{2, 1e6, 10}}}, "", GATHER, VERDICT_FITS, "int"},
    {"gather/one_run", gather, {{{2, 1e6, 10}}}, "--size 7e8", GATHER, VERDICT_UNKNOWN, "grows with size"},
    {"gather/other_ranks", gather, {{{2, 1e6, 10}}, {{2, 2e6, 10}}}, LARGE "--size 7e8", GATHER, VERDICT_UNKNOWN, "grows with ranks"},
    {"gather/which_ranks", gather, {{{2, 1e6, 10}}, {{2, 2e6, 10}}}, LARGE "--size 7e8", "growth with ranks", VERDICT_UNKNOWN, "on 4 ranks at size 2e6"},
    {"gather/together", gather, {{{2, 1e6, 10}}, {{4, 2e6, 10}}, {{8, 4e6, 10}}}, "--size 7e8", "growth with size", VERDICT_UNKNOWN, "on 8 ranks at size 8e6"},
    {"gather/small_again", gather, {{{2, 1e6, 1}}, {{2, 2.2e9, 1}}}, "", GATHER, VERDICT_FAILS, "already wrapped"},
    {"gather/died", died, {{{2, 1e6, 1}}, {{2, 2e6, 1}}, {{2, 4e6, 1}}}, "--size 2e9", GATHER, VERDICT_FAILS, "1.07e9"},
    {"wrapped/below_it", linear, {{{2, 1e6, 1}}, {{2, 1e9, 1}}}, "--size 9e8", SEND, VERDICT_AT_RISK, "only the least"},
    {"wrapped/as_the_sound_run", linear, {{{2, 1e6, 1}}, {{2, 1e9, 1}}}, "--size 1e6", SEND, VERDICT_FITS, "already wrapped"},
    {"wrapped/as_the_law_says", linear, {{{2, 1e6, 1}}, {{2, 2e6, 1}}, {{2, 1e9, 1}}}, "--size 9e8", SEND, VERDICT_FAILS, "5.37e8"},
    {"wrapped/smaller", linear, {{{2, 1e9, 1}}}, "--size 1000", SEND, VERDICT_AT_RISK, "grows with size"},
    {"wrapped/larger", linear, {{{2, 1e9, 1}}}, "--size 2e9", SEND, VERDICT_FAILS, "already wrapped"},
    {"wrapped/other_ranks", linear, {{{2, 1e9, 1}}}, LARGE, SEND, VERDICT_AT_RISK, "grows with ranks"},
    {"wrapped/square", square, {{{2, 1000, 1}}, {{2, 2000, 1}}, {{2, 66000, 1}}}, "", SEND, VERDICT_FAILS, "already wrapped"},
    {"wrapped/negative", backwards, {{{2, 1e6, 1}}, {{2, 3.5e9, 1}}}, "", GATHER, VERDICT_FAILS, "already wrapped"},
    {"wrapped/perhaps", chunked, {{{2, 1e6, 1}}, {{2, 2e6, 1}}, {{2, 2e9, 1}}}, "", SEND, VERDICT_AT_RISK, "may have wrapped"},
    {"wrapped/plateau", chunked, {{{2, 1e6, 1}}, {{2, 2e6, 1}}, {{2, 2e9, 1}}, {{2, 4e9, 1}}}, "", SEND, VERDICT_FITS, "you plan 4e9"},
    {"died/above_the_law", jumps, {{{2, 1e6, 1}}, {{2, 2e6, 1}}, {{2, 1e8, 1}}}, "--size 2e8", SEND, VERDICT_AT_RISK, "only the least"},
    {"one_run/a_little_larger", linear, {{{2, 4.75e8, 1}}}, "--size 5.6e8", SEND, VERDICT_AT_RISK, "int"},
    {"one_run/with_room", linear, {{{2, 1e6, 1}}}, "--size 1.1e6", SEND, VERDICT_FITS, "int"},
    {"rising/long", rising, {{{2, 1000, 20}}}, "--steps 1e8", SEND, VERDICT_AT_RISK, "within runs"},
    {"rising/with_size", rising, {{{2, 1e4, 20}}, {{2, 2e4, 20}}}, "--steps 1e8", SEND, VERDICT_UNKNOWN, "within runs"},
    {"leak/two_lengths", leak, {{{2, 1, 30}}, {{2, 1, 60}}}, "--steps 1e4", LEAK, VERDICT_FAILS, "every 3 steps. This MPI runs out at about step 6,021"},
    {"leak/one_length", leak, {{{2, 1, 30}}}, "--steps 1e4", LEAK, VERDICT_AT_RISK, "step 6,021"},
    {"leak/which_length", leak, {{{2, 1, 30}}}, "--steps 1e4", "growth with steps", VERDICT_UNKNOWN, "for 60 steps"},
    {"leak/short", leak, {{{2, 1, 30}}, {{2, 1, 60}}}, "--steps 1000", LEAK, VERDICT_FITS, "step 6,021"},
    {"peers/few", stencil, RANK_RUNS, LARGE "--queue-pairs 262144", "queue pairs a node", VERDICT_FITS, "at most 22 others"},
    {"peers/all", handshake, RANK_RUNS, LARGE "--queue-pairs 262144", "queue pairs a node", VERDICT_FAILS, "at most 65,535 others"},
    {"peers/one_run", stencil, {{{8, 1, 1}}}, LARGE "--queue-pairs 262144", "queue pairs a node", VERDICT_FAILS, "assumes that all pairs"},
    {"memory/noise", idle, THREE_RUNS, LARGE "--size 7e8 --memory 100GiB", "memory a node", VERDICT_UNKNOWN, "do not tell"},
    {"memory/node", hoard, THREE_RUNS, "--nodes 4 --ppn 128 --size 5e9 --memory 100GiB", "memory a node", VERDICT_AT_RISK, "120 GiB"},
    {"memory/more_nodes", hoard, THREE_RUNS, "--nodes 16 --ppn 128 --size 5e9 --memory 100GiB", "memory a node", VERDICT_FITS, "32.7 GiB"},
};
// clang-format on

static void test_case(gconstpointer data)
{
    const Case *test = data;
    g_autoptr(Run) run =
        made_run((MadeSeries[]){{"communicators", "", 1, 2, 4096, .fails_from = 2047}, {0}});
    Forecast forecast = made_forecast(
        run, intern_printf("%s %s", watch(test->program, test->runs), test->options), test->limit);
    g_test_message("%s", forecast.detail);
    g_assert_cmpstr(verdict_names[forecast.verdict], ==, verdict_names[test->verdict]);
    g_assert_nonnull(strstr(forecast.detail, test->says));
}

static void test_few_peers_never_connect_all(void)
{
    const Scale runs[4] = RANK_RUNS;
    const char *limit = "connecting all ranks";
    g_assert_false(made_has_row(NULL, intern_printf(LARGE "%s", watch(stencil, runs)), limit));
    g_assert_true(made_has_row(NULL, intern_printf(LARGE "%s", watch(handshake, runs)), limit));
}

static void large_windows(WatchedJob *job, double ranks, double size, double steps G_GNUC_UNUSED)
{
    use(job, "", "", "windows", 300);
    use(job, "io.c:3", "MPI_Win_allocate", "windows", 300)->form = "op=window flavor=allocate";
    use(job, "io.c:3", "MPI_Win_allocate", "bytes", size / ranks)->form =
        "op=window flavor=allocate";
}

/* The sweeps of `run` with these options, as "probe key=value... to=N". */
static const char *planned(const char *options)
{
    int count;
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(intern_printf("run %s", options), &count, &words, NULL));
    g_autofree char **argv = g_memdup2(words, sizeof *words * (gsize)(count + 1));
    g_autoptr(Request) request = request_parse(count, argv, "", NULL);
    const char *text = "";
    for (guint i = 0; i < request->sweeps->len; i++) {
        const Sweep *sweep = request->sweeps->pdata[i];
        g_auto(GStrv) params = sweep_combination(sweep, 0);
        text = intern_printf("%s%s %s to=%" G_GUINT64_FORMAT ";", text, sweep->spec->name,
                             params_brief(sweep->spec, params), sweep->to);
    }
    return text;
}

static void dense_gather(WatchedJob *job, double ranks, double size, double steps G_GNUC_UNUSED)
{
    use(job, "out.c:7", "MPI_Igatherv", "bytes", size / ranks)->form =
        "op=gatherv call=nonblocking";
    use(job, "sum.c:1", "MPI_Allreduce", "bytes", 8)->form = "op=allreduce";
}

static void test_run_measures_what_is_near(void)
{
    const char *gathers = watch(dense_gather, (Scale[]){{{2, 1e3, 1}}, {{0}}});
    g_assert_cmpstr(planned(intern_printf("%s --size 1e9", gathers)), ==,
                    "gatherv call=nonblocking to=1000000000;");
    const char *runs = watch(large_windows, (Scale[]){{{2, 1e3, 1}}, {{2, 2e3, 1}}, {{0}}});
    g_assert_cmpstr(planned(intern_printf("%s --size 4e3", runs)), ==,
                    "rma-windows flavor=allocate to=1024;");
    g_assert_cmpstr(planned(intern_printf("%s --size 6e6", runs)), ==,
                    "rma-windows flavor=allocate size=4194304 to=1024;");
    g_assert_cmpstr(planned(runs), ==,
                    "rma-windows flavor=allocate to=1024;rma-memory flavor=allocate to=0;");
    g_assert_cmpstr(planned(watch(leak, (Scale[]){{{2, 1, 30}}, {{0}}})), ==,
                    "communicators  to=0;");
}

static void test_refusals(void)
{
    const char *sized = watch(gather, (Scale[]){{{2, 1e6, 0}}, {{0}}});
    const char *plain = watch(stencil, (Scale[]){{{2, 0, 0}}, {{0}}});
    const char *const refused[][3] = {
        {sized, plain, "only one was watched with --size"},
        {sized, "--steps 5", "--steps has nothing to go by"},
        {sized, "--size 2,500,000", "would be a list"},
        {sized, "--nodes 1,024 --ppn 1", "would be a list"},
        {sized, "--nodes 1,2,4 --ppn 1 --size 5,6", "one for each"},
        {sized, "--nodes 4", "both --nodes and --ppn"},
        {"--watched /", "", "not a folder of 'mpilimits watch'"},
        {"--nodes 1 --ppn 1", "--size 5", "need a --watched run"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        g_assert_nonnull(strstr(made_refusal(intern_printf("%s %s", refused[i][0], refused[i][1])),
                                refused[i][2]));
}

/* Shares and halos of random grids, rounded as a program would: the range holds the truth at a
 * thousand times the size. */
static void test_ranges_hold(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    for (int i = 0; i < 400; i++) {
        double size = g_rand_int_range(random, 20000, 200000),
               width = g_rand_int_range(random, 1, 40);
        Sighting runs[] = {{{{4, size, 1}}, 0},
                           {{{4, 4 * size, 1}}, 0},
                           {{{8, 4 * size, 1}}, 0},
                           {{{64, 4000 * size, 1}}, 0}};
        for (Sighting *run = runs; run < runs + G_N_ELEMENTS(runs); run++) {
            double ranks = run->at.of[BY_RANKS], share = ceil(run->at.of[BY_SIZE] / ranks);
            const double amounts[] = {share, share * (ranks - 1), share + 26,
                                      floor(pow(cbrt(share) + 2, 2))};
            run->amount = width * amounts[i % 4];
        }
        Trend trend = trend_fit(runs, 3, SHAPE_PRODUCT);
        Range range = trend_at(&trend, runs[3].at);
        g_test_message("case %d: %g in %g to %g", i, runs[3].amount, range.low, range.high);
        g_assert_true(range.low <= runs[3].amount && runs[3].amount <= range.high);
        if (i % 4 < 3)
            g_assert_cmpfloat_with_epsilon(range.value / runs[3].amount, 1, 0.02);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *temporary = g_dir_make_tmp("watched-XXXXXX", NULL);
    folder = temporary;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(intern_printf("/watched/%s", cases[i].name), &cases[i], test_case);
    g_test_add_func("/watched/few_peers_never_connect_all", test_few_peers_never_connect_all);
    g_test_add_func("/watched/run_measures_what_is_near", test_run_measures_what_is_near);
    g_test_add_func("/watched/refusals", test_refusals);
    g_test_add_func("/watched/ranges_hold", test_ranges_hold);
    int status = g_test_run();
    remove_tree(folder);
    return status;
}
