#include "compare/sentences.h"

#include "output/failures.h"
#include "output/words.h"

#define SERIES_NAMED 2

const char *const list_titles[] = {"Newly broken", "Fixed", "Still broken on both sides",
                                   "Not compared"};

static const char *side_words(const Side *side, const Side *other)
{
    const char *mpi = side->mpi ? mpi_words(side->run, side->mpi) : NULL;
    if (side->run == other->run && side->mpi == other->mpi && side->setting != other->setting)
        return intern_printf("setting %s", side->setting);
    if (!mpi)
        return side->name;
    gboolean alike = other->mpi && mpi == mpi_words(other->run, other->mpi);
    return alike ? intern_printf("%s in %s", mpi, side->name) : mpi;
}

/* Without a tolerance speed decides nothing, but whoever decides should hear of it. */
static const char *slowness_words(const Comparison *comparison)
{
    guint slower = 0;
    double most = 0;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = CHANGE_AT(comparison, i);
        if (change->is_speed && change->kind == CHANGE_NOTE && change->speed.ratio > 1) {
            slower++;
            most = MAX(most, change->speed.ratio);
        }
    }
    return slower ? intern_printf(" NEW is slower in %u of %s, taking up to %.1f times as long.",
                                  slower, counted(comparison->timed, "timed ranges"), most)
                  : "";
}

const char *comparison_decision(const Comparison *comparison, const char **sentence)
{
    static const char *const names[] = {
        [GATE_GO] = "Go", [GATE_NO_GO] = "No-go", [GATE_INCOMPLETE] = "Incomplete"};
    const char *reason;
    Gate gate = comparison_gate(comparison, &reason);
    *sentence = intern_printf(
        "From OLD, %s, to NEW, %s: %s.%s", side_words(&comparison->old, &comparison->new),
        side_words(&comparison->new, &comparison->old), reason, slowness_words(comparison));
    return names[gate];
}

static gboolean has_failure(const Threshold *row)
{
    return row && row->finding.failure;
}

/* LIST_COUNT for a change that is in none. */
static List list_of(const Change *change)
{
    if (change_is_regression(change))
        return LIST_BROKEN;
    if (change->is_speed)
        return LIST_COUNT;
    if (change->kind == CHANGE_GONE || change->kind == CHANGE_RAISED)
        return LIST_FIXED;
    if (change->kind == CHANGE_SAME)
        return has_failure(change->new) ? LIST_STILL_BROKEN : LIST_COUNT;
    return LIST_NOT_COMPARED;
}

/* The failure that the change is about, or NULL. */
static const Threshold *failure_in(const Change *change)
{
    if (change->is_speed)
        return NULL;
    if (list_of(change) != LIST_FIXED && has_failure(change->new) &&
        change->new->kind == change->about)
        return change->new;
    return has_failure(change->old) ? change->old : NULL;
}

static const char *outcome_on(const char *side, const Threshold *row, RowKind about)
{
    if (row && row->kind != about && row->finding.last_ok)
        return intern_printf("%s shows no such failure", side);
    return row ? intern_printf("%s %s", side, result_words(row))
               : intern_printf("%s had not planned it", side);
}

static const char *both_sides(const Change *change)
{
    if (change->is_speed)
        return change->text;
    if (change_is_regression(change) && *change->why)
        return change->why;
    if (change->old && change->new &&result_words(change->old) == result_words(change->new))
        return intern_printf("each side %s", result_words(change->new));
    return intern_printf("%s; %s", outcome_on("OLD", change->old, change->about),
                         outcome_on("NEW", change->new, change->about));
}

/* For series with nothing else to tell. */
static const char *some_names(const GPtrArray *changes)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(changes->len, SERIES_NAMED); i++)
        g_string_append_printf(names, "%s%s", i ? "; " : "",
                               series_words(((Change *)changes->pdata[i])->series));
    if (changes->len > SERIES_NAMED)
        g_string_append_printf(names, "; and %u more series", changes->len - SERIES_NAMED);
    return intern_printf("%s.", names->str);
}

static Item item_for(const GPtrArray *changes, List list, const Catalogue *catalogue)
{
    const Change *lead = changes->pdata[0];
    const Threshold *failure = failure_in(lead);
    const char *title = lead->is_speed              ? "Slower"
                        : list == LIST_NOT_COMPARED ? lead->why
                                                    : failure_title(failure, catalogue);
    title = intern_printf("%c%s%s%s.", g_ascii_toupper(*title), title + 1,
                          lead->kind == CHANGE_RAISED ? " (the limit is raised)" : "",
                          lead->accepted ? " (accepted)" : "");
    if (list == LIST_NOT_COMPARED && !failure)
        return (Item){title, some_names(changes)};
    return (Item){title, intern_printf("%s: %s.%s", series_words(lead->series), both_sides(lead),
                                       likewise(changes->len - 1))};
}

static int compare_changes(gconstpointer left, gconstpointer right)
{
    const Change *a = *(Change *const *)left, *b = *(Change *const *)right;
    const Threshold *x = failure_in(a), *y = failure_in(b);
    int order = (y && row_corrupts(y)) - (x && row_corrupts(x));
    order = order ? order : (a->kind == CHANGE_NOTE) - (b->kind == CHANGE_NOTE);
    return order ? order : x && y ? failure_order(x, y) : !x - !y;
}

Item *comparison_list(const Comparison *comparison, List list, const Catalogue *catalogue,
                      guint most)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (guint i = 0; i < comparison->changes->len; i++)
        if (list_of(CHANGE_AT(comparison, i)) == list)
            g_ptr_array_add(members, CHANGE_AT(comparison, i));
    g_ptr_array_sort(members, compare_changes);

    g_autoptr(GPtrArray) kinds = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < members->len; i++) {
        Change *change = members->pdata[i];
        const Threshold *failure = failure_in(change);
        gpointer key =
            (gpointer)intern_printf("%s\n%s\n%d %d", failure ? failure_key(failure) : "",
                                    change->why, change->accepted, change->kind == CHANGE_RAISED);
        if (!g_hash_table_contains(by_key, key)) {
            g_ptr_array_add(kinds, g_ptr_array_new());
            g_hash_table_insert(by_key, key, kinds->pdata[kinds->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_key, key), change);
    }
    guint shown = MIN(kinds->len, most);
    Item *items = g_new0(Item, shown + 2);
    for (guint i = 0; i < shown; i++)
        items[i] = item_for(kinds->pdata[i], list, catalogue);
    if (shown < kinds->len)
        items[shown] =
            (Item){intern_printf("And %u more,", kinds->len - shown), "under Comparison."};
    return items;
}

const char *comparison_tally(const Comparison *comparison)
{
    guint fixed = 0, still = 0, accepted = 0;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = CHANGE_AT(comparison, i);
        fixed += list_of(change) == LIST_FIXED;
        still += list_of(change) == LIST_STILL_BROKEN;
        accepted += change->accepted ? 1 : 0;
    }
    return intern_printf("%u regressed, %u fixed, %u missing, %u still broken%s",
                         comparison_count(comparison, TRUE), fixed,
                         comparison_count(comparison, FALSE), still,
                         accepted ? intern_printf(", %u accepted", accepted) : "");
}

const char *comparison_summary(const Comparison *comparison)
{
    return intern_printf("%s -> %s: compared %u of %u series; %s.", comparison->old.name,
                         comparison->new.name, comparison->compared, comparison->planned,
                         comparison_tally(comparison));
}

GPtrArray *comparison_table(const Comparison *comparison, gboolean by_name)
{
    GPtrArray *rows = table_new();
    table_add(rows, "Change", "Series", by_name ? "OLD -> NEW" : "Result", NULL);
    for (ChangeKind kind = 0; kind < CHANGE_SAME; kind++) {
        for (guint i = 0; i < comparison->changes->len; i++) {
            const Change *change = CHANGE_AT(comparison, i);
            const Side *side = change->old ? &comparison->old : &comparison->new;
            if (change->kind == kind)
                table_add(rows,
                          intern_printf("%s%s", change_names[kind],
                                        change->accepted ? " (accepted)" : ""),
                          by_name     ? change->name
                          : side->mpi ? series_words(change->series)
                                      : series_words_in(side->run, change->series),
                          by_name ? change->text
                                  : intern_printf("%s%s%s", change->why, *change->why ? ": " : "",
                                                  both_sides(change)),
                          NULL);
        }
    }
    return rows;
}
