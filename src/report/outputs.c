#include "report/outputs.h"

#include "base/files.h"
#include "base/text.h"
#include "figures/curves.h"
#include "figures/plots.h"
#include "output/csv.h"
#include "report/report.h"

#include <stdio.h>

const char *const output_names[] = {"points.csv",  "thresholds.csv", CURVES_CSV, PLOT_FOLDER,
                                    "report.html", "report.md",      NULL};

gboolean outputs_write(const Outputs *outputs, GError **error)
{
    if (!csv_write_both(outputs->run, outputs->thresholds, outputs->folder, error) ||
        !curves_write(outputs->run, outputs->folder, error))
        return FALSE;
    g_autoptr(GError) problem = NULL;
    g_autoptr(GPtrArray) figures = outputs->no_plots || outputs->thresholds->len == 0
                                       ? NULL
                                       : plots_draw(outputs->folder, &problem);
    if (problem) {
        g_autofree char *folder = shell_join((const char *[]){outputs->folder, NULL});
        fprintf(stderr, "mpilimits: no plots, since %s. 'mpilimits report %s' draws them later.\n",
                problem->message, folder);
    }
    g_auto(Document) report = report_of(outputs, figures);
    return write_file(outputs->folder, "report.html", report.html->str, error) &&
           write_file(outputs->folder, "report.md", report.markdown->str, error);
}
