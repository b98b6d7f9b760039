#include "journal/thresholds.h"

#include "base/units.h"

static const char *with_ranks(const Series *series, guint64 x, const char *text)
{
    guint64 ranks = series_ranks_at(series, x);
    return intern_printf("%s (%s rank%s)", text, format_count(ranks).text, ranks == 1 ? "" : "s");
}

static const char *describe_failure(const Threshold *row)
{
    const Finding *finding = &row->finding;
    g_autoptr(GString) text = g_string_new(NULL);
    if (finding->status == STATUS_FLAKY)
        g_string_append_printf(text, "failed %u of %u tries from first_fail up; ",
                               finding->failures, finding->tries);
    else if (!finding->confirmed)
        g_string_append(text, finding->failure->provisional
                                  ? "not confirmed, and perhaps only slow; "
                                  : "not confirmed; ");
    if (finding->forgiven)
        g_string_append(text, "holds in fresh launches, but not after other points; ");
    if (finding->next_ok)
        g_string_append_printf(text, "passes again at %" G_GUINT64_FORMAT "; ", finding->next_ok);
    if (!finding->confirmed && *row->series->reach.obstacle)
        g_string_append_printf(text, "%s; ", row->series->reach.obstacle);
    else if (finding->status == STATUS_BRACKETED && !finding->confirmed && row->finished)
        g_string_append_printf(text, "%s; ", row->series->reach.top_reason);
    return intern_printf("%s%s", text->str, finding->failure->message);
}

static const char *describe(const Threshold *row)
{
    const Series *series = row->series;
    if (row->finding.failure)
        return describe_failure(row);
    const char *reason = *series->reach.obstacle ? series->reach.obstacle
                         : row->finished         ? series->reach.top_reason
                                         : "the run stopped early; the same command resumes it";
    if (row->finding.status != STATUS_NONE)
        return reason;
    reason = with_ranks(series, row->finding.last_ok, reason);
    return *series->found.note ? intern_printf("%s; %s", reason, series->found.note) : reason;
}

/* MPI_Finalize is no point of the axis, so nothing narrows it: the row reports what was seen. */
static void add_finalize_row(Threshold row, GArray *thresholds)
{
    const Series *series = row.series;
    Finding finding = {.status = STATUS_BROKEN, .confirmed = TRUE};
    for (guint i = 0; i < series->found.trials->len; i++) {
        const Trial *trial = TRIAL_AT(series->found.trials, i);
        if (trial->phase == PHASE_FINALIZE && (!finding.failure || trial->x < finding.failure->x))
            finding.failure = trial;
    }
    if (!finding.failure)
        return;
    finding.first_fail = finding.failure->x;
    for (guint i = 0; i < series->found.launches->len; i++) {
        const Launch *launch = &g_array_index(series->found.launches, Launch, i);
        if (launch->ending == ENDING_FINISHED && launch->x < finding.first_fail)
            finding.last_ok = MAX(finding.last_ok, launch->x);
        else if (launch->ending == ENDING_FINISHED)
            finding.status = STATUS_FLAKY;
    }
    if (finding.last_ok && finding.status == STATUS_BROKEN)
        finding.status = STATUS_BRACKETED;
    row.kind = ROW_FINALIZE;
    row.id = intern_printf("%s-finalize", series->id);
    row.finding = finding;
    row.message = intern_printf(
        "every point passed, then MPI_Finalize failed; %s%s", finding.failure->message,
        finding.failure->provisional ? ", as for the whole timeout in an earlier launch" : "");
    g_array_append_val(thresholds, row);
}

void series_thresholds(const Series *series, GArray *thresholds)
{
    g_auto(Decision) decision =
        search_decide(&series->space, series->found.trials, series_launch_seconds(series));
    Threshold row = {.series = series,
                     .id = series->id,
                     .finished = !decision.next.points || decision.next.role == ROLE_TIMING ||
                                 series->reach.unsupported,
                     .launches = series->found.launches->len};
    for (guint i = 0; i < series->found.launches->len; i++)
        row.seconds += g_array_index(series->found.launches, Launch, i).seconds;
    for (guint i = 0; i < decision.findings->len; i++) {
        row.finding = g_array_index(decision.findings, Finding, i);
        if (row.finding.status == STATUS_NOT_RUN && series->reach.unsupported)
            row.finding.status = STATUS_UNSUPPORTED;
        row.message = describe(&row);
        g_array_append_val(thresholds, row);
    }
    add_finalize_row(row, thresholds);
}

GArray *run_thresholds(const Run *run)
{
    GArray *thresholds = g_array_new(FALSE, FALSE, sizeof(Threshold));
    FOR_EACH_SERIES (series, run)
        series_thresholds(series, thresholds);
    return thresholds;
}

gboolean threshold_is_finalize(const Threshold *threshold)
{
    return threshold->kind == ROW_FINALIZE;
}

guint64 threshold_layout_value(const Threshold *threshold)
{
    const Finding *finding = &threshold->finding;
    return MAX(threshold->series->space.from, MAX(finding->first_fail, finding->last_ok));
}

gboolean threshold_meets_requirement(const Threshold *threshold)
{
    const Finding *finding = &threshold->finding;
    guint64 required = threshold->series->required;
    if (threshold_is_finalize(threshold))
        return finding->first_fail > required;
    return finding->last_ok >= required;
}

const char *series_title(const Series *series)
{
    return intern_printf("%s%s%s%s%s", series->probe, *series->brief ? " " : "", series->brief,
                         *series->rlimits ? " " : "", series->rlimits);
}

const char *series_layout(const Series *series)
{
    return intern_printf("%sx%s%s", series->nodes ? format_count(series->nodes).text : "N",
                         series->ppn ? format_count(series->ppn).text : "N",
                         series->emulated ? " emulated" : "");
}

static const char *series_variant(const Run *run, const Series *series)
{
    gboolean mpi = json_object_size(run->mpis) > 1;
    gboolean setting = !g_str_equal(series->setting, DEFAULT_SETTING);
    return intern_printf("%s%s%s", mpi ? series->mpi : "", mpi && setting ? " " : "",
                         setting ? series->setting : "");
}

const char *series_name(const Run *run, const Series *series)
{
    const char *variant = series_variant(run, series);
    return intern_printf("%s, %s%s%s", series_title(series), series_layout(series),
                         *variant ? ", " : "", variant);
}

const char *series_amount(const Series *series, guint64 x)
{
    return g_intern_string(format_amount((double)x, series->axis).text);
}

const char *threshold_verdict(const Threshold *threshold)
{
    const Finding *finding = &threshold->finding;
    const char *status = status_names[finding->status], *label = threshold->series->label;
    if (finding->status == STATUS_NONE)
        return intern_printf("none up to %s %s", format_count(finding->last_ok).text, label);
    if (!finding->failure)
        return status;
    return intern_printf(
        "%s %s / %s %s, %s%s", status, finding->last_ok ? format_count(finding->last_ok).text : "-",
        format_count(finding->first_fail).text, label, outcome_names[finding->failure->outcome],
        threshold_is_finalize(threshold) ? " in MPI_Finalize" : "");
}
