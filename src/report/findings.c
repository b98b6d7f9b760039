#include "report/findings.h"

#include "base/units.h"
#include "output/summary.h"

#define FINDINGS_SHOWN 8

/* The failures that share a cause, led by the one that comes first. */
typedef struct {
    const Threshold *lead;
    guint count;
} Group;

static const char *const outcome_verbs[] = {
    [OUTCOME_OK] = "passes",
    [OUTCOME_ERROR] = "returns an error",
    [OUTCOME_CRASH] = "crashes",
    [OUTCOME_HANG] = "hangs",
    [OUTCOME_WRONG] = "reports success with wrong data",
    [OUTCOME_OOM] = "runs out of memory",
};

/* A failure that few bytes or objects reach comes before one that takes many. */
static int compare_groups(gconstpointer left, gconstpointer right)
{
    const Threshold *a = ((const Group *)left)->lead, *b = ((const Group *)right)->lead;
    int order = (b->finding.failure->outcome == OUTCOME_WRONG) -
                (a->finding.failure->outcome == OUTCOME_WRONG);
    if (!order)
        order = threshold_is_finalize(a) - threshold_is_finalize(b);
    return order ? order
                 : (a->finding.first_fail > b->finding.first_fail) -
                       (a->finding.first_fail < b->finding.first_fail);
}

static GArray *group_failures(const GArray *thresholds)
{
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(Group));
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < thresholds->len; i++) {
        Group own = {THRESHOLD_AT(thresholds, i), 1};
        const Trial *failure = own.lead->finding.failure;
        if (!failure)
            continue;
        gboolean known = !g_str_equal(failure->cause, "unknown");
        const char *key =
            intern_printf("%s %d %d", known ? failure->cause : own.lead->series->probe,
                          failure->outcome == OUTCOME_WRONG, threshold_is_finalize(own.lead));
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(by_key, key));
        if (number == 0) {
            g_array_append_val(groups, own);
            g_hash_table_insert(by_key, (gpointer)key, GUINT_TO_POINTER(groups->len));
            continue;
        }
        Group *group = &g_array_index(groups, Group, number - 1);
        if (compare_groups(&own, group) < 0)
            group->lead = own.lead;
        group->count++;
    }
    g_array_sort(groups, compare_groups);
    return groups;
}

static const char *where_it_fails(const Threshold *row)
{
    const Series *series = row->series;
    guint64 x = row->finding.first_fail;
    if (threshold_is_finalize(row) && !grows_layout(&series->space))
        return "after every point has passed";
    if (row->finding.status == STATUS_BROKEN && !threshold_is_finalize(row))
        return "even at the smallest size";
    const char *rounded = g_str_equal(series->axis, "bytes") && x >= KIB
                              ? intern_printf(", about %s", series_amount(series, x))
                              : "";
    return intern_printf("%s %s (%s%s)",
                         row->finding.status == STATUS_FLAKY ? "at times from" : "at",
                         format_count(x).text, series->label, rounded);
}

static void add_group(Document *document, const Outputs *outputs, Group group)
{
    const Threshold *row = group.lead;
    const Trial *failure = row->finding.failure;
    const Cause *cause = catalogue_find(outputs->catalogue, failure->cause);
    gboolean corrupts = failure->outcome == OUTCOME_WRONG;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "The series %s %s%s %s.", series_name(outputs->run, row->series),
                    outcome_verbs[failure->outcome],
                    threshold_is_finalize(row) ? " in MPI_Finalize" : "", where_it_fails(row));
    if (group.count > 1)
        g_string_append_printf(text, " In all, %u series fail this way.", group.count);
    if (cause && !g_str_equal(failure->blame, "unknown"))
        g_string_append_printf(text, " The %s is at fault.", failure->blame);
    else
        g_string_append_printf(text, " Seen: %.200s", row->message);
    const char *remedy =
        cause ? cause_first_remedy(cause, run_mpi_version(outputs->run, row->series->mpi)) : NULL;
    document_finding(
        document, corrupts ? "grave" : "bad",
        intern_printf("%s%s.", corrupts ? "Silent corruption: " : "",
                      cause ? cause->title : "A failure with no known cause"),
        text->str,
        remedy
            ? remedy
            : intern_printf("Report it: 'mpilimits repro DIR %s' writes a reproducer.", row->id));
}

static void add_capacity_verdict(Document *document, const Prediction *prediction)
{
    for (guint i = 0; prediction && i < prediction->forecasts->len; i++) {
        const Forecast *forecast = FORECAST_AT(prediction, i);
        if (forecast->verdict == VERDICT_FAILS)
            document_finding(document, "bad", "The planned job will fail.",
                             intern_printf("On %s nodes it exceeds this limit: %s. %s",
                                           format_count(prediction->target->nodes).text,
                                           forecast->limit,
                                           forecast->detail ? forecast->detail : ""),
                             forecast->remedy);
    }
}

void findings_add_to(Document *document, const Outputs *outputs)
{
    document_heading(document, 2, "What breaks first");
    g_autoptr(GArray) groups = group_failures(outputs->thresholds);
    guint i = 0;
    for (; i < groups->len &&
           g_array_index(groups, Group, i).lead->finding.failure->outcome == OUTCOME_WRONG;
         i++)
        add_group(document, outputs, g_array_index(groups, Group, i));
    add_capacity_verdict(document, outputs->prediction);
    for (; i < MIN(groups->len, FINDINGS_SHOWN); i++)
        add_group(document, outputs, g_array_index(groups, Group, i));
    if (i < groups->len)
        document_paragraph(
            document,
            intern_printf("%u more kinds of failure are in the table below.", groups->len - i));

    guint passed = 0;
    for (guint r = 0; r < outputs->thresholds->len; r++)
        passed += THRESHOLD_AT(outputs->thresholds, r)->finding.status == STATUS_NONE;
    if (groups->len == 0)
        document_finding(document, passed ? "good" : "bad",
                         passed ? "Nothing broke." : "Nothing was measured.",
                         intern_printf("%u of %u series passed as far as they were tried, which "
                                       "says nothing about larger sizes.",
                                       passed, outputs->run->series->len),
                         NULL);
}
