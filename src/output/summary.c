#include "output/summary.h"

#include "base/text.h"
#include "base/units.h"

#include <stdio.h>

int outcome_gravity(Outcome outcome)
{
    static const int gravities[] = {[OUTCOME_OK] = 0,  [OUTCOME_ERROR] = 1, [OUTCOME_CRASH] = 2,
                                    [OUTCOME_OOM] = 2, [OUTCOME_HANG] = 3,  [OUTCOME_WRONG] = 4};
    return gravities[outcome];
}

static int compare_gravity(gconstpointer left, gconstpointer right)
{
    const Threshold *a = *(Threshold *const *)left, *b = *(Threshold *const *)right;
    return (b->finding.failure->outcome == OUTCOME_WRONG) -
           (a->finding.failure->outcome == OUTCOME_WRONG);
}

GPtrArray *thresholds_by_gravity(const GArray *thresholds)
{
    GPtrArray *failed = g_ptr_array_new();
    for (guint i = 0; i < thresholds->len; i++)
        if (THRESHOLD_AT(thresholds, i)->finding.failure)
            g_ptr_array_add(failed, THRESHOLD_AT(thresholds, i));
    g_ptr_array_sort(failed, compare_gravity); /* stable, so the plan's order holds otherwise */
    return failed;
}

static const char *reason_of(const Threshold *row, const Catalogue *catalogue)
{
    const Trial *failure = row->finding.failure;
    const Cause *cause = catalogue_find(catalogue, failure->cause);
    g_autofree char *why = printable_line(cause ? cause->title : row->message, -1, 160);
    return intern_printf("%s%s (blame: %s)",
                         failure->outcome == OUTCOME_WRONG ? "SILENTLY WRONG: " : "", why,
                         failure->blame);
}

/* A heading for each reason, with the series that it explains below it. */
static void print_failures(const Run *run, const GArray *thresholds, const Catalogue *catalogue)
{
    g_autoptr(GPtrArray) failed = thresholds_by_gravity(thresholds), reasons = g_ptr_array_new();
    g_autoptr(GHashTable) tables =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < failed->len; i++) {
        const Threshold *row = failed->pdata[i];
        const Finding *finding = &row->finding;
        gpointer reason = (gpointer)reason_of(row, catalogue);
        if (!g_hash_table_contains(tables, reason)) {
            g_hash_table_insert(tables, reason, table_new());
            g_ptr_array_add(reasons, reason);
        }
        table_add(
            g_hash_table_lookup(tables, reason),
            intern_printf("%14s / %-14s",
                          finding->last_ok ? format_count(finding->last_ok).text : "-",
                          format_count(finding->first_fail).text),
            intern_printf("%-5s", outcome_names[finding->failure->outcome]),
            intern_printf("%s%s%s", row->series->label, finding->status == STATUS_LIMIT ? "" : ", ",
                          finding->status == STATUS_LIMIT ? "" : status_names[finding->status]),
            intern_printf("%s%s", series_name(run, row->series),
                          threshold_is_finalize(row) ? ", in MPI_Finalize" : ""),
            NULL);
    }
    if (failed->len > 0)
        puts("\nWhat broke (last ok / first fail; layouts are nodes x ranks a node)");
    for (guint i = 0; i < reasons->len; i++) {
        putchar('\n');
        table_print(reasons->pdata[i], g_hash_table_lookup(tables, reasons->pdata[i]), "llll");
    }
}

static void print_others(const Run *run, const GArray *thresholds, gboolean passed)
{
    g_autoptr(GPtrArray) rows = table_new();
    for (guint i = 0; i < thresholds->len; i++) {
        const Threshold *row = THRESHOLD_AT(thresholds, i);
        const Finding *finding = &row->finding;
        if (finding->failure || passed != (finding->status == STATUS_NONE))
            continue;
        const Series *series = row->series;
        table_add(rows,
                  passed ? series_amount(series, finding->last_ok) : status_names[finding->status],
                  passed ? series->label : "",
                  intern_printf("%s: %s", series_name(run, series), row->message), NULL);
    }
    if (rows->len > 0)
        table_print(passed ? "\nNo limit found, up to" : "\nNot measured", rows, "rll");
}

void summary_print(const Run *run, const GArray *thresholds, const Catalogue *catalogue)
{
    const char *name;
    json_t *facts;
    putchar('\n');
    json_object_foreach (run->mpis, name, facts) {
        const char *obstacle = fact_text(facts, "obstacle");
        if (*obstacle)
            printf("MPI %s: %s\n", name, obstacle);
        else
            printf("MPI %s%s, started by %s\n", name,
                   g_str_equal(name, fact_text(facts, "release"))
                       ? ""
                       : intern_printf(" (%s)", fact_text(facts, "release")),
                   fact_text(facts, "launcher_program"));
    }
    print_others(run, thresholds, TRUE);
    print_others(run, thresholds, FALSE);
    print_failures(run, thresholds, catalogue);
}

guint summary_print_requirements(const Run *run, const GArray *thresholds)
{
    guint unmet = 0;
    g_autoptr(GPtrArray) rows = table_new();
    const Series *previous = NULL;
    for (guint i = 0; i < thresholds->len; i++) {
        const Threshold *row = THRESHOLD_AT(thresholds, i);
        const Series *series = row->series;
        gboolean met = threshold_requirement(row) == REQUIREMENT_MET;
        if (series->required && (series != previous || !met))
            table_add(rows, met ? "met" : "NOT MET",
                      intern_printf("%s %s", format_count(series->required).text, series->label),
                      intern_printf("%s: %s", series_name(run, series), threshold_verdict(row)),
                      NULL);
        unmet += series->required && !met;
        previous = series;
    }
    if (rows->len > 0)
        table_print("\nRequirements", rows, "lll");
    return unmet;
}
