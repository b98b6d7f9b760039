#include "compare/comparison.h"

#include "compare/limits.h"
#include "compare/speed.h"
#include "output/words.h"

/* A smaller change of speed is not worth a line, however certain. */
#define NOTABLE_RATIO 1.05
/* A link that differs by this much has probably changed its transport. */
#define LINK_RATIO 2

static gboolean is_selected(const Side *side, const Series *series)
{
    return (!side->mpi || side->mpi == series->mpi) &&
           (!side->setting || side->setting == series->setting);
}

static const char *join_key(const Side *side, const Series *series)
{
    return intern_printf("%s\n%s\n%s", series->id, side->mpi ? "" : series->mpi,
                         side->setting ? "" : series->setting);
}

static void add_speeds(Comparison *comparison, Change change)
{
    g_autoptr(GArray) speeds = g_array_new(FALSE, FALSE, sizeof(Speed));
    speeds_of(change.old->series, change.new->series, speeds);
    change.is_speed = TRUE;
    for (guint i = 0; i < speeds->len; i++) {
        change.speed = g_array_index(speeds, Speed, i);
        g_array_append_val(comparison->changes, change);
    }
}

/* The series' name, less what the side has fixed. */
static const char *name_within(const Side *side, const Series *series)
{
    const char *name = intern_printf("%s, %s", series_title(series), series_layout(series));
    if (!side->mpi)
        name = intern_printf("%s, %s", name, series->mpi);
    if (!side->setting && !g_str_equal(series->setting, DEFAULT_SETTING))
        name = intern_printf("%s, %s", name, series->setting);
    return name;
}

static void compare_series(Comparison *comparison, const Series *series, Rows old, Rows new)
{
    Change change = {series, series->id, .old = old.first, .new = new.first, .why = ""};
    change.name = name_within(old.count ? &comparison->old : &comparison->new, series);
    Coverage coverage = compare_limits(change, old, new, comparison->changes);
    comparison->planned += coverage != COVERAGE_NEEDLESS;
    comparison->compared += coverage == COVERAGE_BOTH;
    if (old.count && new.count)
        add_speeds(comparison, change);
}

static void judge_speed(Change *change, double tolerance)
{
    const Speed *speed = &change->speed;
    gboolean slower = speed->low > 1 && speed->ratio >= NOTABLE_RATIO;
    gboolean faster = speed->low > 0 && speed->high < 1 && speed->ratio <= 1 / NOTABLE_RATIO;
    gboolean crowded = change->series->emulated || series_oversubscribed_at(change->series, 1);
    change->kind = tolerance >= 0 && speed->low > 1 + tolerance ? CHANGE_SLOWER
                   : slower || faster                           ? CHANGE_NOTE
                                                                : CHANGE_SAME;
    change->text = intern_printf(
        "%s%.2fx the time (%s), %s%s",
        slower   ? "slower: "
        : faster ? "faster: "
                 : "",
        speed->ratio,
        speed->low > 0 ? intern_printf("%.2f to %.2f", speed->low, speed->high) : "no interval",
        speed->band, crowded ? "; emulated or more ranks than cores" : "");
}

static void judge_speeds(Comparison *comparison, double tolerance)
{
    guint repeated = 0, single = 0;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = CHANGE_AT(comparison, i);
        *(change->speed.freedom >= 1 ? &repeated : &single) += change->is_speed ? 1 : 0;
    }
    for (guint i = 0; i < comparison->changes->len; i++) {
        Change *change = CHANGE_AT(comparison, i);
        if (change->is_speed) {
            speed_set_interval(&change->speed, repeated);
            judge_speed(change, tolerance);
        }
    }
    comparison->timed = repeated;
    if (single && tolerance >= 0)
        g_ptr_array_add(
            comparison->notes,
            (gpointer)intern_printf("%u of %u speed ratios have no interval, since they "
                                    "rest on one launch; run with --rounds 7 to judge them.",
                                    single, single + repeated));
}

static const json_t *link_of(const Side *side)
{
    return json_object_get(
        json_object_get(side->run->mpis, side->mpi),
        intern_printf("link %s", side->setting ? side->setting : DEFAULT_SETTING));
}

static double link_figure(const json_t *link, const char *key)
{
    return json_number_value(json_object_get(link, key));
}

static void compare_links(Comparison *comparison)
{
    const json_t *old = link_of(&comparison->old), *new = link_of(&comparison->new);
    if (!old || !new)
        return;
    gboolean fell_back =
        link_figure(new, "latency_s") > LINK_RATIO * link_figure(old, "latency_s") ||
        link_figure(old, "bytes_per_s") > LINK_RATIO * link_figure(new, "bytes_per_s");
    g_ptr_array_add(
        comparison->notes,
        (gpointer)intern_printf(
            "Between two nodes: %s -> %s.%s", link_text(old), link_text(new),
            fell_back ? " NEW may have fallen back to a slower transport, such as TCP." : ""));
}

/* Rows, for each series that the side selects. */
static GArray *selected_rows(const Side *side)
{
    GArray *selected = g_array_new(FALSE, FALSE, sizeof(Rows));
    for (guint i = 0; i < side->thresholds->len;) {
        Rows rows = {THRESHOLD_AT(side->thresholds, i), 0};
        for (; i < side->thresholds->len &&
               THRESHOLD_AT(side->thresholds, i)->series == rows.first->series;
             i++)
            rows.count++;
        if (is_selected(side, rows.first->series))
            g_array_append_val(selected, rows);
    }
    return selected;
}

Comparison *comparison_make(Side old, Side new, Rules rules)
{
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){old, new, rules, g_array_new(FALSE, FALSE, sizeof(Change)),
                               .notes = g_ptr_array_new()};
    g_autoptr(GArray) older = selected_rows(&old), newer = selected_rows(&new);
    g_autoptr(GHashTable) unmatched = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < newer->len; i++) {
        Rows *rows = &g_array_index(newer, Rows, i);
        g_hash_table_insert(unmatched, (gpointer)join_key(&new, rows->first->series), rows);
    }
    for (guint i = 0; i < older->len; i++) {
        Rows rows = g_array_index(older, Rows, i);
        const char *key = join_key(&old, rows.first->series);
        const Rows *match = g_hash_table_lookup(unmatched, key);
        g_hash_table_remove(unmatched, key);
        if (match || !rules.common)
            compare_series(comparison, rows.first->series, rows, match ? *match : (Rows){0});
    }
    for (guint i = 0; !rules.common && i < newer->len; i++) {
        Rows rows = g_array_index(newer, Rows, i);
        if (g_hash_table_contains(unmatched, join_key(&new, rows.first->series)))
            compare_series(comparison, rows.first->series, (Rows){0}, rows);
    }
    judge_speeds(comparison, rules.tolerance);
    compare_links(comparison);
    return comparison;
}

void comparison_free(Comparison *comparison)
{
    g_array_unref(comparison->changes);
    g_ptr_array_unref(comparison->notes);
    g_free(comparison);
}

guint comparison_count(const Comparison *comparison, gboolean regressions)
{
    guint count = 0;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = CHANGE_AT(comparison, i);
        count += !change->accepted &&
                 (regressions ? change_is_regression(change) : change->kind == CHANGE_MISSING);
    }
    return count;
}

Gate comparison_gate(const Comparison *comparison, const char **reason)
{
    guint regressions = comparison_count(comparison, TRUE);
    guint gaps = comparison_count(comparison, FALSE);
    if (regressions > 0) {
        *reason = counted(regressions, "regressions");
        return GATE_NO_GO;
    }
    if (gaps > 0)
        *reason = intern_printf("%s could not be compared", counted(gaps, "results"));
    else if (comparison->compared == 0)
        *reason = "no series has a result on both sides";
    else if (comparison->rules.tolerance >= 0 && comparison->timed == 0)
        *reason = "--tolerance needs several launches of a series on both sides: run with "
                  "--rounds 7";
    else {
        *reason = intern_printf("nothing is newly broken in the %u series compared",
                                comparison->compared);
        return GATE_GO;
    }
    return GATE_INCOMPLETE;
}
