/* `mpilimits predict [DIR] ...`. */
#include "base/text.h"
#include "commands.h"
#include "journal/reader.h"
#include "predict/wording.h"

#include <stdio.h>

enum { COLUMN_LIMIT = 1, COLUMN_WHY = 6, COLUMN_ADVICE };

static void print_prediction(const Prediction *prediction)
{
    g_autoptr(GPtrArray) rows = prediction_table(prediction), stages = stages_table(prediction);
    if (stages->len > 1) {
        table_print("Now and then", stages, stages_alignment(prediction));
        putchar('\n');
    }
    g_autofree char *short_columns = g_strndup(PREDICTION_ALIGNMENT, COLUMN_WHY);
    table_print(prediction_heading(prediction), rows, short_columns);
    for (guint i = 1; i < rows->len; i++) {
        GStrv cells = rows->pdata[i];
        printf("\n%s\n", cells[COLUMN_LIMIT]);
        for (int column = COLUMN_WHY; column <= COLUMN_ADVICE; column++)
            if (*cells[column])
                printf("  %s\n", cells[column]);
    }
}

int command_predict(int argc, char **argv, GError **error)
{
    gboolean csv = FALSE, given;
    Target target;
    if (!target_parse(&argc, &argv, "[RUN] [--watched DIR]... --nodes N --ppn P",
                      "Tells whether a job will fit. What is plain arithmetic needs no run.\n"
                      "Exit status: 1 if something will fail.",
                      (GOptionEntry[]){FLAG_OPTION("csv", &csv, "Print CSV"), {0}}, &target, &given,
                      error))
        return EXIT_USAGE;
    if (!given || argc > 2)
        return bad_input(
            error,
            "predict takes at most one run folder, and needs --nodes and --ppn, or --watched");
    g_autoptr(Run) run = argc == 2 ? run_load(argv[1], error) : NULL;
    g_autoptr(Catalogue) catalogue = argc == 2 && !run ? NULL : catalogue_load(error);
    if (!catalogue)
        return EXIT_USAGE;
    g_autoptr(GArray) thresholds = run ? run_thresholds(run) : NULL;
    g_autoptr(Prediction) prediction = prediction_make(&target, run, thresholds, catalogue, error);
    if (!prediction)
        return EXIT_USAGE;
    g_autofree char *text = csv ? prediction_csv(prediction) : NULL;
    if (text)
        fputs(text, stdout);
    else
        print_prediction(prediction);
    const Prediction *stage;
    for (guint i = 0; (stage = prediction_stage(prediction, i)); i++)
        if (stage->forecasts->len > 0 && FORECAST_AT(stage, 0)->verdict == VERDICT_FAILS)
            return EXIT_FINDING;
    return EXIT_DONE;
}
