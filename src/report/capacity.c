#include "report/capacity.h"

#include "figures/plots.h"
#include "predict/wording.h"

gboolean is_capacity_figure(const char *relative)
{
    return g_str_has_prefix(relative, PLOT_FOLDER "/needs");
}

void capacity_add_to(Document *document, const Outputs *outputs, const GPtrArray *figures)
{
    const Prediction *prediction = outputs->prediction;
    document_heading(document, 2, "Capacity");
    if (!prediction) {
        document_paragraph(document,
                           "No job was named. 'mpilimits report DIR --nodes N --ppn P', "
                           "with the job's needs or --watched runs, adds its table here.");
        return;
    }
    g_autoptr(GPtrArray) rows = prediction_table(prediction), stages = stages_table(prediction);
    document_table(document, stages, stages_alignment(prediction));
    document_paragraph(document, intern_printf("For %s. Each figure is measured, derived by "
                                               "arithmetic, or extrapolated by the factor shown.",
                                               prediction_heading(prediction)));
    document_table(document, rows, PREDICTION_ALIGNMENT);
    for (guint i = 0; figures && i < figures->len; i++)
        if (is_capacity_figure(figures->pdata[i]))
            document_figure(document, outputs->folder, figures->pdata[i]);
}
