#include "compare/comparison.h"

#include "base/text.h"
#include "base/units.h"
#include "compare/limits.h"
#include "compare/speed.h"

/* A smaller change of speed is not worth a line, however certain. */
#define NOTABLE_RATIO 1.05
/* Without an interval, one this large is worth a second look. */
#define SUSPECT_RATIO 1.3
/* A link that differs by this much has probably changed its transport. */
#define LINK_RATIO 2

const char *const change_names[] = {"lowered", "new",    "worse", "slower", "missing",
                                    "gone",    "raised", "note",  "same",   NULL};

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

/* The rows of the series at *index, which moves past them. */
static Rows take_rows(const GArray *thresholds, guint *index)
{
    Rows rows = {.first = THRESHOLD_AT(thresholds, *index)};
    for (; *index < thresholds->len; ++*index) {
        const Threshold *row = THRESHOLD_AT(thresholds, *index);
        if (row->series != rows.first->series)
            break;
        if (threshold_is_finalize(row))
            rows.finalize = row;
        else
            rows.intervals++;
    }
    return rows;
}

static gboolean has_result(const Threshold *row)
{
    return row->finding.status != STATUS_NOT_RUN && row->finding.status != STATUS_UNSUPPORTED;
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

static void compare_series(Comparison *comparison, Rows old, const Rows *new)
{
    const Series *series = old.first->series;
    Change change = {series, series->id, .old = old.first, .new = new ? new->first : NULL};
    change.name = name_within(&comparison->old, series);
    if (!has_result(old.first)) {
        change.kind = CHANGE_NOTE;
        if (new &&new->first->finding.failure) {
            change.text = intern_printf("only NEW has a result: %s", threshold_verdict(new->first));
            g_array_append_val(comparison->changes, change);
        }
        return;
    }
    comparison->measured++;
    if (!new || !has_result(new->first)) {
        change.kind = CHANGE_MISSING;
        change.text =
            new ? intern_printf("%s in NEW: %s", threshold_verdict(new->first), new->first->message)
                : "NEW has no such series";
        g_array_append_val(comparison->changes, change);
        return;
    }
    Change limits = change, finalize = change;
    compare_limits(&limits, old, *new);
    comparison->compared += limits.kind != CHANGE_MISSING;
    g_array_append_val(comparison->changes, limits);
    if (compare_finalize(&finalize, old, *new))
        g_array_append_val(comparison->changes, finalize);
    add_speeds(comparison, change);
}

static void judge_speed(Change *change, double tolerance)
{
    const Speed *speed = &change->speed;
    gboolean slower = speed->low > 1 && speed->ratio >= NOTABLE_RATIO;
    gboolean faster = speed->low > 0 && speed->high < 1 && speed->ratio <= 1 / NOTABLE_RATIO;
    gboolean suspect = speed->low == 0 && speed->ratio >= SUSPECT_RATIO;
    gboolean crowded = change->series->emulated || series_oversubscribed_at(change->series, 1);
    change->kind = tolerance >= 0 && speed->low > 1 + tolerance ? CHANGE_SLOWER
                   : slower || faster || suspect                ? CHANGE_NOTE
                                                                : CHANGE_SAME;
    change->text = intern_printf(
        "%s%.2fx the time (%s), %s%s",
        slower    ? "slower: "
        : suspect ? "perhaps slower: "
        : faster  ? "faster: "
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
    if (single)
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

Comparison *comparison_make(Side old, Side new, double tolerance)
{
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){old, new, g_array_new(FALSE, FALSE, sizeof(Change)),
                               .notes = g_ptr_array_new()};
    g_autoptr(GHashTable) newer = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < new.thresholds->len;) {
        Rows rows = take_rows(new.thresholds, &i);
        if (is_selected(&new, rows.first->series))
            g_hash_table_insert(newer, (gpointer)join_key(&new, rows.first->series),
                                g_memdup2(&rows, sizeof rows));
    }
    for (guint i = 0; i < old.thresholds->len;) {
        Rows rows = take_rows(old.thresholds, &i);
        if (is_selected(&old, rows.first->series))
            compare_series(comparison, rows,
                           g_hash_table_lookup(newer, join_key(&old, rows.first->series)));
    }
    judge_speeds(comparison, tolerance);
    compare_links(comparison);
    return comparison;
}

void comparison_free(Comparison *comparison)
{
    g_array_unref(comparison->changes);
    g_ptr_array_unref(comparison->notes);
    g_free(comparison);
}

gboolean change_is_regression(const Change *change)
{
    return change->kind < CHANGE_MISSING;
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

const char *comparison_summary(const Comparison *comparison)
{
    guint fixed = 0, accepted = 0;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = CHANGE_AT(comparison, i);
        fixed += change->kind == CHANGE_GONE || change->kind == CHANGE_RAISED;
        accepted += change->accepted ? 1 : 0;
    }
    return intern_printf(
        "%s -> %s: compared %u of %u series; %u regressed, %u fixed, %u missing%s.",
        comparison->old.name, comparison->new.name, comparison->compared, comparison->measured,
        comparison_count(comparison, TRUE), fixed, comparison_count(comparison, FALSE),
        accepted ? intern_printf(", %u accepted", accepted) : "");
}

GPtrArray *comparison_table(const Comparison *comparison)
{
    GPtrArray *rows = table_new();
    table_add(rows, "Change", "Series", "OLD -> NEW", NULL);
    for (ChangeKind kind = 0; kind < CHANGE_SAME; kind++) {
        for (guint i = 0; i < comparison->changes->len; i++) {
            const Change *change = CHANGE_AT(comparison, i);
            if (change->kind == kind)
                table_add(rows,
                          intern_printf("%s%s", change_names[kind],
                                        change->accepted ? " (accepted)" : ""),
                          change->name, change->text, NULL);
        }
    }
    return rows;
}
