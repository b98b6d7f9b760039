#include "predict/gather.h"

#include "base/units.h"
#include "needs/gauge.h"
#include "predict/weigh.h"

#include <limits.h>
#include <math.h>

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

static Form form_of(const Target *target)
{
    return (Form){target->datatype ? target->datatype : "float",
                  target->addressing ? target->addressing : "elements"};
}

static guint64 field_cells(const Target *target)
{
    guint64 size = cell_bytes(form_of(target));
    return target->field_in_bytes ? (target->field + size - 1) / size : target->field;
}

double field_bytes(const Target *target)
{
    return (double)(field_cells(target) * cell_bytes(form_of(target)));
}

static gboolean is_gather(const Series *series)
{
    return g_str_equal(series->probe, need_probe(&field_need)->name);
}

static gboolean was_measured(const Prediction *prediction, Form form, guint64 first_fail)
{
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        const Series *series = row->series;
        if (is_gather(series) && row->finding.status == STATUS_LIMIT &&
            row->finding.first_fail == first_fail &&
            series_ranks_at(series, 1) == target_ranks(prediction->target) &&
            g_str_equal(series_param(series, "datatype"), form.datatype) &&
            g_str_equal(series_param(series, "addressing"), form.addressing))
            return TRUE;
    }
    return FALSE;
}

static Forecast weigh_arguments(const Prediction *prediction, Form form)
{
    const Target *target = prediction->target;
    guint64 ranks = target_ranks(target), size = cell_bytes(form), cells = field_cells(target);
    Forecast forecast = {
        intern_printf("gather of %s, addressing=%s", form.datatype, form.addressing), "bytes",
        cells ? VERDICT_FITS : VERDICT_ESTIMATE, BASIS_DERIVED,
        .need = range_exactly(field_bytes(target))};
    if (g_str_equal(form.addressing, "large")) {
        forecast.detail = "The MPI-4 large-count calls have no int to overflow.";
        return forecast;
    }
    forecast.last_ok = INT_MAX / MAX(ranks - 1, 1) / units_a_cell(form) * size;
    forecast.first_fail = forecast.last_ok + size;
    guint64 most_cells = most_fitting(form, 0, ranks, 0, 8 * GIB);
    forecast.capacity = (double)(most_cells * size);
    if (was_measured(prediction, form, forecast.first_fail))
        forecast.basis = BASIS_MEASURED;
    forecast.remedy = prediction_remedy(prediction, CAUSE_INT_OVERFLOW);
    forecast_say(&forecast,
                 "With even shares the limit is %s / %s bytes a rank. The largest field that fits "
                 "has %s cells.",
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
    return forecast;
}

/* What the library does with legal arguments. To it, a count in bytes is one in elements. */
static Need volume_need(const Target *target, Form form)
{
    Need need = field_need;
    need.form = intern_printf("%s datatype=%s addressing=%s", need.form,
                              units_a_cell(form) > 1 ? "char" : form.datatype,
                              g_str_equal(form.addressing, "large") ? "large" : "elements|bytes");
    need.amount = range_exactly(ceil(field_bytes(target) / (double)target_ranks(target)));
    return need;
}

static void predict_field(Prediction *prediction, Form form)
{
    Forecast arguments = weigh_arguments(prediction, form);
    if (!prediction->run) {
        prediction_add(prediction, arguments);
        return;
    }
    Need need = volume_need(prediction->target, form);
    Forecast volume = weigh_need(prediction, &need);
    volume.need = arguments.need;
    volume.capacity *= (double)target_ranks(prediction->target);
    /* Where no int sets a limit, the library's is the call's only one. */
    if (arguments.capacity == 0) {
        volume.limit = arguments.limit;
        forecast_say(&volume, "%s", arguments.detail);
    } else {
        prediction_add(prediction, arguments);
    }
    prediction_add(prediction, volume);
    add_side_risks(prediction, &need);
}

static void predict_tried_forms(Prediction *prediction)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        Form form = {series_param(row->series, "datatype"),
                     series_param(row->series, "addressing")};
        if (is_gather(row->series) && row->finding.last_ok && element_named(form.datatype) &&
            g_hash_table_add(seen,
                             (gpointer)intern_printf("%s %s", form.datatype, form.addressing)))
            prediction_add(prediction, weigh_arguments(prediction, form));
    }
}

void predict_gather(Prediction *prediction)
{
    const Target *target = prediction->target;
    if (target->field)
        predict_field(prediction, form_of(target));
    else if (target->datatype || target->addressing || (!prediction->run && !prediction->outlook))
        prediction_add(prediction, weigh_arguments(prediction, form_of(target)));
    else if (!prediction->outlook)
        predict_tried_forms(prediction);
}
