#include "common/median.h"
#include "compare/speed.h"
#include "predict/fit.h"
#include "report/cliffs.h"

#include <math.h>

static void test_median_interval(void)
{
    double samples[100];
    for (int i = 0; i < 100; i++)
        samples[i] = i * 37 % 100 + 1;
    Median time = median_of(samples, 100);
    g_assert_true(time.median == 50.5 && time.low == 40 && time.high == 61);
    time = median_of(samples, 6);
    g_assert_true(time.low == 1 && time.high == 6);
    g_assert_true(median_of(samples, 5).high == 0);
}

static void test_student_quantiles(void)
{
    g_assert_cmpfloat_with_epsilon(student_quantile(0.05, 1), 12.706, 1e-3);
    g_assert_cmpfloat_with_epsilon(student_quantile(0.05, 4), 2.776, 1e-3);
    g_assert_cmpfloat_with_epsilon(student_quantile(0.01, 7), 3.499, 1e-3);
    g_assert_cmpfloat_with_epsilon(student_quantile(0.001, 30), 3.646, 1e-3);
}

/* Launches differ by 5%, and the calls within one hardly at all. */
static Series *timed_series(GRand *random, double factor, guint64 step_at)
{
    Series *series = series_new();
    series->axis = "count";
    series->nodes = series->ppn = series->cores = 1;
    for (guint64 launch = 1; launch <= 7; launch++) {
        double noise = 0;
        for (int i = 0; i < 12; i++)
            noise += g_rand_double(random) - 0.5;
        for (guint64 x = 1; x <= 1024; x *= 2) {
            double seconds = factor * exp(0.05 * noise) * (double)(x + 50) * (x >= step_at ? 5 : 1);
            g_array_append_val(series->found.trials,
                               ((Trial){x, launch, .role = launch > 1 ? ROLE_TIMING : ROLE_CLIMB,
                                        .median_s = seconds, .ci_low_s = seconds * 0.99,
                                        .ci_high_s = seconds * 1.01}));
        }
    }
    return series;
}

static Speed simulated_speed(GRand *random, double factor)
{
    Series *old = timed_series(random, 1, G_MAXUINT64),
           *new = timed_series(random, factor, G_MAXUINT64);
    g_autoptr(GArray) speeds = g_array_new(FALSE, FALSE, sizeof(Speed));
    speeds_of(old, new, speeds);
    Speed speed = g_array_index(speeds, Speed, 0);
    speed_set_interval(&speed, 30);
    series_free(old);
    series_free(new);
    return speed;
}

static void test_speed_intervals(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    guint false_alarms = 0;
    for (int i = 0; i < 500; i++) {
        false_alarms += simulated_speed(random, 1).low > 1;
        g_assert_cmpfloat(simulated_speed(random, 1.5).low, >, 1.1);
    }
    g_assert_cmpuint(false_alarms, <=, 2);
}

static void test_cliffs(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    Series *smooth = timed_series(random, 1, G_MAXUINT64), *stepped = timed_series(random, 1, 128);
    g_assert_cmpuint(series_cliff(smooth).before, ==, 0);
    g_assert_cmpuint(series_cliff(stepped).after, ==, 128);
    series_free(smooth);
    series_free(stepped);
}

static void test_fits(void)
{
    Fit line = fit_samples((Sample[]){{1, 10}, {3, 15}, {7, 23}, {15, 39}}, 4);
    g_assert_cmpstr(line.form, ==, "linear");
    Range near = fit_at(&line, 31), far = fit_at(&line, 255);
    g_assert_true(near.low <= 71 && 71 <= near.high && far.low <= 519 && 519 <= far.high);
    g_assert_cmpfloat(far.high - far.low, >, near.high - near.low);
    Fit curve = fit_samples((Sample[]){{1, 6}, {3, 14}, {7, 54}, {15, 230}}, 4);
    g_assert_cmpstr(curve.form, ==, "quadratic");
    g_assert_cmpfloat_with_epsilon(fit_at(&curve, 100).value, 10005, 1e-6);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/statistics/median_interval", test_median_interval);
    g_test_add_func("/statistics/student_quantiles", test_student_quantiles);
    g_test_add_func("/statistics/speed_intervals", test_speed_intervals);
    g_test_add_func("/statistics/cliffs", test_cliffs);
    g_test_add_func("/statistics/fits", test_fits);
    return g_test_run();
}
