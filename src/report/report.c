#include "report/report.h"

#include "base/text.h"
#include "base/units.h"
#include "compare/formats.h"
#include "output/summary.h"
#include "predict/wording.h"
#include "report/cliffs.h"
#include "report/findings.h"
#include "report/provenance.h"

static const char *exact(guint64 x)
{
    return x ? g_intern_string(format_count(x).text) : "-";
}

static void add_thresholds(Document *document, const Outputs *outputs)
{
    g_autoptr(GPtrArray) failed = thresholds_by_gravity(outputs->thresholds);
    g_autoptr(GPtrArray) broke = table_new(), passed = table_new();
    table_add(broke, "Series", "Last ok", "First fail", "Axis", "Status", "Outcome", "Blame",
              "Cause", NULL);
    for (guint i = 0; i < failed->len; i++) {
        const Threshold *row = failed->pdata[i];
        const Trial *failure = row->finding.failure;
        const Cause *cause = catalogue_find(outputs->catalogue, failure->cause);
        g_autofree char *why = printable_line(cause ? cause->title : row->message, -1, 160);
        table_add(
            broke, series_name(outputs->run, row->series), exact(row->finding.last_ok),
            exact(row->finding.first_fail), row->series->label, status_names[row->finding.status],
            intern_printf("%s in %s", outcome_names[failure->outcome], phase_names[failure->phase]),
            failure->blame, why, NULL);
    }
    table_add(passed, "Series", "Passed up to", "Axis", "What ended the climb", NULL);
    for (guint i = 0; i < outputs->thresholds->len; i++) {
        const Threshold *row = THRESHOLD_AT(outputs->thresholds, i);
        if (row->finding.status == STATUS_NONE)
            table_add(passed, series_name(outputs->run, row->series),
                      series_amount(row->series, row->finding.last_ok), row->series->label,
                      row->message, NULL);
    }
    document_heading(document, 2, "Thresholds");
    document_paragraph(document, "A layout is nodes x ranks a node. A series is named by the "
                                 "parameters that differ from its probe's defaults.");
    document_table(document, broke, "lrrlllll");
    if (passed->len > 1)
        document_heading(document, 3, "No limit found");
    document_table(document, passed, "lrll");
}

static void add_plots(Document *document, const Outputs *outputs, const GPtrArray *figures)
{
    document_heading(document, 2, "Plots");
    if (!figures)
        document_paragraph(document, "None were drawn. With gnuplot installed, 'mpilimits report' "
                                     "on this folder adds them.");
    for (guint i = 0; figures && i < figures->len; i++)
        document_figure(document, outputs->folder, figures->pdata[i]);
}

static void add_cliffs(Document *document, const Run *run)
{
    g_autoptr(GPtrArray) rows = table_new();
    table_add(rows, "Series", "From", "To", "Time before", "Time after", NULL);
    FOR_EACH_SERIES (series, run) {
        Cliff cliff = series_cliff(series);
        if (cliff.before)
            table_add(rows, series_name(run, series), series_amount(series, cliff.before),
                      series_amount(series, cliff.after), format_seconds(cliff.before_seconds).text,
                      format_seconds(cliff.after_seconds).text, NULL);
    }
    document_heading(document, 2, "Cliffs in speed");
    document_paragraph(document,
                       rows->len > 1
                           ? "Here the time grew more than twice as much as the size did, and "
                             "stayed up. A change of protocol or a cache is the usual reason."
                           : "Nowhere did the time grow more than twice as much as the size did "
                             "and stay up. Sparse and oversubscribed series are not examined.");
    document_table(document, rows, "lrrrr");
}

static void add_comparison(Document *document, Side old, Side new)
{
    g_autoptr(Comparison) comparison = comparison_make(old, new, -1);
    /* A stock setting runs on some series only, which is no lack of coverage. */
    for (guint i = comparison->changes->len; i-- > 0;) {
        if (!CHANGE_AT(comparison, i)->new &&CHANGE_AT(comparison, i)->kind == CHANGE_MISSING) {
            g_array_remove_index(comparison->changes, i);
            comparison->measured--;
        }
    }
    document_heading(document, 3, intern_printf("%s against %s", new.name, old.name));
    comparison_add_to(document, comparison);
}

static void add_comparisons(Document *document, const Outputs *outputs)
{
    const Run *run = outputs->run;
    g_autofree const char **mpis = fact_names(run->mpis), **settings = fact_names(run->settings);
    if (!mpis[0] || !settings[0] || (!mpis[1] && !settings[1]))
        return;
    document_heading(document, 2, "Comparison");
    for (const char **mpi = mpis + 1; *mpi; mpi++)
        add_comparison(document, (Side){mpis[0], run, outputs->thresholds, .mpi = mpis[0]},
                       (Side){*mpi, run, outputs->thresholds, .mpi = *mpi});
    const char *only = mpis[1] ? NULL : mpis[0];
    for (const char **setting = settings + 1; *setting; setting++)
        add_comparison(document, (Side){settings[0], run, outputs->thresholds, only, settings[0]},
                       (Side){*setting, run, outputs->thresholds, only, *setting});
}

static void add_capacity(Document *document, const Prediction *prediction)
{
    document_heading(document, 2, "Capacity");
    if (!prediction) {
        document_paragraph(document, "No job was named. 'mpilimits report DIR --nodes N --ppn P', "
                                     "with the job's needs, adds its table here.");
        return;
    }
    document_paragraph(document, intern_printf("For %s. Each figure is measured, derived by "
                                               "arithmetic, or extrapolated by the factor shown.",
                                               prediction_heading(prediction)));
    g_autoptr(GPtrArray) rows = prediction_table(prediction);
    document_table(document, rows, PREDICTION_ALIGNMENT);
}

Document report_of(const Outputs *outputs, const GPtrArray *figures)
{
    const Run *run = outputs->run;
    g_autofree const char **mpis = fact_names(run->mpis);
    g_autofree char *names = g_strjoinv(", ", (GStrv)mpis);
    g_autofree char *shown = printable_line(names, -1, 300);
    Document document = document_new("MPI limits");
    document_paragraph(&document,
                       intern_printf("%u series on %s, measured on %.10s.", run->series->len, shown,
                                     fact_text(run->header, "time")));
    findings_add_to(&document, outputs);
    add_thresholds(&document, outputs);
    add_plots(&document, outputs, figures);
    add_cliffs(&document, run);
    add_comparisons(&document, outputs);
    add_capacity(&document, outputs->prediction);
    untested_add_to(&document, outputs);
    provenance_add_to(&document, run);
    document_finish(&document);
    return document;
}
