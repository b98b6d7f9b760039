#include "compare/speed.h"

#include <math.h>

#define ERROR_RATE 0.05

/* Latency, protocol changes and bandwidth each rule in one of them. */
static const struct {
    guint64 most;
    const char *name;
} byte_bands[] = {{4 * KIB, "up to 4 KiB"}, {MIB, "4 KiB to 1 MiB"}, {G_MAXUINT64, "above 1 MiB"}};

static gboolean is_timed(const Trial *trial)
{
    return trial->outcome == OUTCOME_OK && trial->median_s > 0 && !trial->neighbours &&
           (trial->role == ROLE_CLIMB || trial->role == ROLE_TIMING);
}

/* Maps each value to the number of launches that have timed it. */
static GHashTable *count_timings(const Series *series)
{
    GHashTable *counts = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < series->found.trials->len; i++) {
        Trial *trial = TRIAL_AT(series->found.trials, i);
        if (is_timed(trial))
            g_hash_table_insert(
                counts, &trial->x,
                GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(counts, &trial->x)) + 1));
    }
    return counts;
}

/* The band's values that both sides have timed most often. */
static GHashTable *common_values(GHashTable *old, GHashTable *new, guint64 above, guint64 most)
{
    GHashTable *values = g_hash_table_new(g_int64_hash, g_int64_equal);
    gsize best = 1;
    GHashTableIter each;
    g_hash_table_iter_init(&each, old);
    for (gpointer key, count; g_hash_table_iter_next(&each, &key, &count);) {
        gsize both = MIN(GPOINTER_TO_SIZE(count), GPOINTER_TO_SIZE(g_hash_table_lookup(new, key)));
        if (*(guint64 *)key <= above || *(guint64 *)key > most || both < best)
            continue;
        if (both > best)
            g_hash_table_remove_all(values);
        best = both;
        g_hash_table_add(values, key);
    }
    return values;
}

typedef struct {
    guint count;
    double mean, squares; /* the sum of squared distances from the mean */
} Moments;

static Moments launch_moments(const Series *series, GHashTable *values)
{
    Moments moments = {0};
    guint wanted = g_hash_table_size(values);
    for (guint i = 0; i < series->found.trials->len;) {
        guint64 launch = TRIAL_AT(series->found.trials, i)->launch;
        guint found = 0;
        double total = 0;
        for (; i < series->found.trials->len && TRIAL_AT(series->found.trials, i)->launch == launch;
             i++) {
            const Trial *trial = TRIAL_AT(series->found.trials, i);
            if (is_timed(trial) && g_hash_table_contains(values, &trial->x)) {
                total += log(trial->median_s);
                found++;
            }
        }
        if (found != wanted || wanted == 0)
            continue;
        double distance = total / wanted - moments.mean;
        moments.mean += distance / ++moments.count;
        moments.squares += distance * (total / wanted - moments.mean);
    }
    return moments;
}

static Speed speed_between(Moments old, Moments new)
{
    Speed speed = {.ratio = exp(new.mean - old.mean)};
    if (old.count < 2 || new.count < 2)
        return speed;
    double a = old.squares / (old.count - 1) / old.count + 1e-12;
    double b = new.squares / (new.count - 1) / new.count + 1e-12;
    speed.log_error = sqrt(a + b);
    speed.freedom = (a + b) * (a + b) / (a * a / (old.count - 1) + b * b / (new.count - 1));
    return speed;
}

void speeds_of(const Series *old, const Series *new, GArray *speeds)
{
    g_autoptr(GHashTable) old_counts = count_timings(old), new_counts = count_timings(new);
    gboolean banded = g_str_equal(old->axis, "bytes") && !old->sparse;
    for (size_t i = 0; i < (banded ? G_N_ELEMENTS(byte_bands) : 1); i++) {
        g_autoptr(GHashTable) values =
            common_values(old_counts, new_counts, i ? byte_bands[i - 1].most : 0,
                          banded ? byte_bands[i].most : G_MAXUINT64);
        Moments before = launch_moments(old, values), after = launch_moments(new, values);
        if (before.count == 0 || after.count == 0)
            continue;
        Speed speed = speed_between(before, after);
        speed.band = banded ? byte_bands[i].name : "all points";

        g_array_append_val(speeds, speed);
    }
}

/* P(|T| <= t) as a function of the angle atan(t / sqrt(freedom)): a finite series. */
static double student_mass(double angle, guint freedom)
{
    double cosine = cos(angle), term = freedom % 2 ? cosine : 1, series = freedom == 1 ? 0 : term;
    for (guint k = 2 + freedom % 2; k < freedom; k += 2) {
        term *= cosine * cosine * (k - 1) / k;
        series += term;
    }
    return freedom % 2 ? (angle + sin(angle) * series) / G_PI_2 : sin(angle) * series;
}

double student_quantile(double tail, guint freedom)
{
    double low = 0, high = G_PI_2;
    for (int i = 0; i < 50; i++)
        *(student_mass((low + high) / 2, freedom) < 1 - tail ? &low : &high) = (low + high) / 2;
    return sqrt(freedom) * tan(high);
}

void speed_set_interval(Speed *speed, guint comparisons)
{
    if (speed->freedom < 1)
        return;
    double reach = student_quantile(ERROR_RATE / comparisons, (guint)MIN(speed->freedom, 200));
    speed->low = speed->ratio * exp(-MIN(reach * speed->log_error, 20));
    speed->high = speed->ratio * exp(MIN(reach * speed->log_error, 20));
}
