/* A gathered field: where its int arguments wrap is arithmetic, and the same for every MPI. */
#include "predict/prediction.h"

#include "base/units.h"

#include <limits.h>

typedef struct {
    const char *datatype, *addressing;
} Form;

static guint64 cell_bytes(Form form)
{
    return element_named(form.datatype)->size;
}

static guint64 units_a_cell(Form form)
{
    return g_str_equal(form.addressing, "bytes") ? cell_bytes(form) : 1;
}

/* The largest count or displacement, where the first ranks take the cells that are left over. */
static guint64 largest_argument(Form form, guint64 cells, guint64 ranks)
{
    return MAX(cells - cells / ranks, (cells + ranks - 1) / ranks) * units_a_cell(form);
}

/* The most that fits, between a value that does (or 0) and one that does not. */
static guint64 most_fitting(Form form, guint64 cells, guint64 ranks, guint64 ppn, guint64 too_many)
{
    guint64 fits = 0;
    while (too_many - fits > 1) {
        guint64 middle = fits + (too_many - fits) / 2;
        guint64 argument = cells ? largest_argument(form, cells, middle * ppn)
                                 : largest_argument(form, middle, ranks);
        *(argument <= INT_MAX ? &fits : &too_many) = middle;
    }
    return fits;
}

static const Threshold *measured_at(const Prediction *prediction, Form form, guint64 first_fail)
{
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        const Series *series = row->series;
        if (series_answers(series, "field") && row->finding.status == STATUS_LIMIT &&
            row->finding.first_fail == first_fail &&
            series_ranks_at(series, 1) == target_ranks(prediction->target) &&
            g_str_equal(series_param(series, "datatype"), form.datatype) &&
            g_str_equal(series_param(series, "addressing"), form.addressing))
            return row;
    }
    return NULL;
}

static void predict_displacement(Prediction *prediction, Form form)
{
    const Target *target = prediction->target;
    guint64 ranks = target_ranks(target), size = cell_bytes(form), cells = target->field_cells;
    Forecast forecast = {
        intern_printf("gather of %s, addressing=%s", form.datatype, form.addressing), "bytes",
        cells ? VERDICT_FITS : VERDICT_ESTIMATE, BASIS_DERIVED, .need = (double)(cells * size)};
    if (g_str_equal(form.addressing, "large")) {
        forecast.detail = "The MPI-4 large-count calls have no int to overflow.";
        prediction_add(prediction, forecast, 0);
        return;
    }
    forecast.last_ok = INT_MAX / MAX(ranks - 1, 1) / units_a_cell(form) * size;
    forecast.first_fail = forecast.last_ok + size;
    guint64 most_cells = most_fitting(form, 0, ranks, 0, 8 * GIB);
    forecast.capacity = (double)(most_cells * size);
    forecast.basis =
        measured_at(prediction, form, forecast.first_fail) ? BASIS_MEASURED : BASIS_DERIVED;
    forecast.remedy = remedy_for(prediction, CAUSE_INT_OVERFLOW);
    forecast.detail =
        intern_printf("With even shares the limit is %s / %s bytes a rank. The largest field that "
                      "fits has %s cells.",
                      format_count(forecast.last_ok).text, format_count(forecast.first_fail).text,
                      format_count(most_cells).text);
    if (cells)
        forecast.verdict = verdict_by_capacity(forecast.need, forecast.capacity);
    if (forecast.verdict == VERDICT_FAILS) {
        forecast.safe_nodes = most_fitting(form, cells, 0, target->ppn, target->nodes);
        forecast.failing_nodes = forecast.safe_nodes + 1;
        if (g_str_equal(form.addressing, "elements") || size == 1)
            forecast.remedy =
                "Use the MPI-4 large-count call, MPI_Gatherv_c, or gather the field in parts.";
    }
    prediction_add(prediction, forecast, 0);
}

/* The lowest total at which this library has mishandled legal arguments. */
static void predict_library_limit(Prediction *prediction, double field_bytes)
{
    const Threshold *lowest = NULL;
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        const Trial *failure = row->finding.failure;
        if (series_answers(row->series, "field") && failure && !row->series->sparse &&
            !g_str_equal(failure->cause, CAUSE_INT_OVERFLOW) &&
            (!lowest || failure->total_bytes < lowest->finding.failure->total_bytes))
            lowest = row;
    }
    if (!lowest)
        return;
    const Trial *failure = lowest->finding.failure;
    guint64 ranks = series_ranks_at(lowest->series, 1);
    Forecast forecast = {"gather volume",
                         "bytes",
                         .basis = BASIS_MEASURED,
                         .need = field_bytes,
                         .capacity = (double)lowest->finding.last_ok * (double)ranks,
                         .remedy = remedy_for(prediction, failure->cause)};
    forecast.verdict = verdict_by_capacity(forecast.need, forecast.capacity);
    /* Whether the limit is a rank's or the total's shows only at the measured layout. */
    if (forecast.verdict == VERDICT_FAILS &&
        field_bytes / (double)target_ranks(prediction->target) < (double)failure->x)
        forecast.verdict = VERDICT_AT_RISK;
    forecast.detail = intern_printf("%s: %s.", series_name(prediction->run, lowest->series),
                                    threshold_verdict(lowest));
    prediction_add(prediction, forecast, ranks);
}

static void predict_root_memory(Prediction *prediction, double field_bytes)
{
    double memory = (double)prediction->target->memory;
    if (memory > 0)
        prediction_add(prediction,
                       (Forecast){"memory for the gathered field", "bytes",
                                  verdict_by_capacity(field_bytes, memory), BASIS_DERIVED,
                                  field_bytes, .capacity = memory,
                                  .remedy = "Write the field in parallel, or gather it in parts."},
                       0);
}

void predict_gather(Prediction *prediction)
{
    const Target *target = prediction->target;
    Form asked = {target->datatype ? target->datatype : "float",
                  target->addressing ? target->addressing : "elements"};
    if (target->field_cells || target->datatype || target->addressing || !prediction->run)
        predict_displacement(prediction, asked);
    if (target->field_cells) {
        predict_library_limit(prediction, (double)(target->field_cells * cell_bytes(asked)));
        predict_root_memory(prediction, (double)(target->field_cells * cell_bytes(asked)));
    }
    /* With no field to go by, the forms that the run has tried. */
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; !target->field_cells && !target->datatype && !target->addressing &&
                      i < prediction->rows->len;
         i++) {
        const Series *series = ((Threshold *)prediction->rows->pdata[i])->series;
        Form form = {series_param(series, "datatype"), series_param(series, "addressing")};
        if (series_answers(series, "field") && element_named(form.datatype) &&
            g_hash_table_add(seen,
                             (gpointer)intern_printf("%s %s", form.datatype, form.addressing)))
            predict_displacement(prediction, form);
    }
}
