#include "predict/wording.h"

#include "base/text.h"
#include "base/units.h"
#include "output/csv.h"

#include <math.h>

const char *prediction_heading(const Prediction *prediction)
{
    const Target *target = prediction->target;
    const char *layout =
        intern_printf("%s nodes x %s = %s ranks", format_count(target->nodes).text,
                      format_count(target->ppn).text, format_count(target_ranks(target)).text);
    return prediction->run ? intern_printf("%s, on %s with setting %s", layout, prediction->mpi,
                                           prediction->setting)
                           : layout;
}

static double headroom(const Forecast *forecast)
{
    return forecast->need.value > 0 ? forecast->capacity / forecast->need.value : 0;
}

static const char *amount(double value, const Forecast *forecast)
{
    return value > 0 ? g_intern_string(format_amount(value, forecast->unit).text) : "-";
}

static gboolean is_ranged(const Forecast *forecast)
{
    return amount(forecast->need.low, forecast) != amount(forecast->need.high, forecast);
}

static const char *explanation(const Forecast *forecast)
{
    g_autoptr(GString) text = g_string_new(forecast->detail);
    if (is_ranged(forecast))
        g_string_append_printf(text, " The need lies between %s and %s.",
                               amount(MAX(forecast->need.low, 1e-9), forecast),
                               amount(forecast->need.high, forecast));
    if (forecast->failing_nodes == 1)
        g_string_append(text, " It fails on any number of nodes.");
    else if (forecast->failing_nodes)
        g_string_append_printf(text, " Safe up to %s nodes%s; certain to fail by %s.",
                               format_count(forecast->safe_nodes).text,
                               is_ranged(forecast) ? " by this model" : "",
                               format_count(forecast->failing_nodes).text);
    return g_intern_string(g_strstrip(text->str));
}

GPtrArray *prediction_table(const Prediction *prediction)
{
    GPtrArray *rows = table_new();
    table_add(rows, "Verdict", "Limit", "Need", "Capacity", "Headroom", "Basis", "Why",
              "What to do", NULL);
    for (guint i = 0; i < prediction->forecasts->len; i++) {
        const Forecast *forecast = FORECAST_AT(prediction, i);
        double room = headroom(forecast);
        table_add(rows, verdict_names[forecast->verdict], forecast->limit,
                  amount(forecast->need.value, forecast), amount(forecast->capacity, forecast),
                  room > 0 ? intern_printf(room < 100 ? "%.3gx" : "%.0fx", room) : "-",
                  forecast->beyond > 0 ? intern_printf("%s %.*fx", basis_names[forecast->basis],
                                                       forecast->beyond < 10, forecast->beyond)
                                       : basis_names[forecast->basis],
                  explanation(forecast),
                  forecast->remedy    ? forecast->remedy
                  : forecast->command ? intern_printf("Measure it: %s", forecast->command)
                                      : "",
                  NULL);
    }
    return rows;
}

static void csv_amount(GString *csv, double value, const Forecast *forecast)
{
    if (g_str_equal(forecast->unit, "seconds"))
        csv_real(csv, value);
    else
        csv_count(csv, (guint64)MIN(round(value), 1e19));
}

char *prediction_csv(const Prediction *prediction)
{
    GString *csv = g_string_new(
        "limit,verdict,basis,unit,need,need_low,need_high,capacity,headroom,last_ok,"
        "first_fail,safe_nodes,failing_nodes,beyond,detail,remedy,command" CSV_LINE_END);
    for (guint i = 0; i < prediction->forecasts->len; i++) {
        const Forecast *forecast = FORECAST_AT(prediction, i);
        csv_append_text(csv, forecast->limit);
        csv_text(csv, verdict_names[forecast->verdict]);
        csv_text(csv, basis_names[forecast->basis]);
        csv_text(csv, forecast->unit);
        csv_amount(csv, forecast->need.value, forecast);
        csv_amount(csv, forecast->need.low, forecast);
        csv_amount(csv, forecast->need.high, forecast);
        csv_amount(csv, forecast->capacity, forecast);
        csv_real(csv, headroom(forecast));
        csv_count(csv, forecast->last_ok);
        csv_count(csv, forecast->first_fail);
        csv_count(csv, forecast->safe_nodes);
        csv_count(csv, forecast->failing_nodes);
        csv_real(csv, forecast->beyond);
        csv_text(csv, explanation(forecast));
        csv_text(csv, forecast->remedy ? forecast->remedy : "");
        csv_text(csv, forecast->command ? forecast->command : "");
        g_string_append(csv, CSV_LINE_END);
    }
    return g_string_free(csv, FALSE);
}
