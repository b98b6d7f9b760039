/* `mpilimits report DIR...`. */
#include "commands.h"
#include "journal/reader.h"
#include "report/outputs.h"

#include <stdio.h>

static gboolean report_on(Outputs outputs, const Target *target, GError **error)
{
    g_autoptr(Run) run = run_load(outputs.folder, error);
    if (!run)
        return FALSE;
    g_autoptr(GArray) thresholds = run_thresholds(run);
    g_autoptr(Prediction) prediction =
        target ? prediction_make(target, run, thresholds, outputs.catalogue, error) : NULL;
    outputs.run = run;
    outputs.thresholds = thresholds;
    outputs.prediction = prediction;
    if ((target && !prediction) || !outputs_write(&outputs, error))
        return FALSE;
    printf("%s/report.html\n", outputs.folder);
    return TRUE;
}

int command_report(int argc, char **argv, GError **error)
{
    Outputs outputs = {0};
    Target target;
    gboolean has_target;
    if (!target_parse(
            &argc, &argv, "DIR...",
            "Makes each run's CSV files, plots and report again from its journal.\n"
            "With a target, the report gains the capacity table of 'mpilimits predict'.",
            (GOptionEntry[]){FLAG_OPTION("no-plots", &outputs.no_plots, "Draw no plots"), {0}},
            &target, &has_target, error))
        return EXIT_USAGE;
    if (argc < 2)
        return bad_input(error, "report takes one or more run folders");
    g_autoptr(Catalogue) catalogue = catalogue_load(error);
    outputs.catalogue = catalogue;
    for (int i = 1; i < argc && !*error; i++) {
        outputs.folder = argv[i];
        report_on(outputs, has_target ? &target : NULL, error);
    }
    return EXIT_DONE;
}
