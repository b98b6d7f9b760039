#include "predict/watched.h"

#include "base/pairs.h"
#include "base/units.h"
#include "needs/gauge.h"
#include "predict/growth.h"
#include "predict/weigh.h"

#include <limits.h>

/* From this share of an int's range on, a row is worth reading. */
#define NEAR_INT (1. / 16)

static gboolean is(const Need *need, const char *quantity)
{
    return g_str_equal(need->quantity, quantity);
}

static gboolean is_int(const Need *need)
{
    gboolean packs = g_strcmp0(pair_text(need->form, "op"), "pack_size") == 0;
    return (is(need, "count") || is(need, "displacement") || (packs && is(need, "bytes"))) &&
           g_strcmp0(pair_text(need->form, "addressing"), "large") != 0;
}

static const char *int_remedy(const WatchedNeed *watched, const Need *need)
{
    if (!is_int(need))
        return is(need, "tag") ? "Keep tags below MPI_TAG_UB." : "Compute it in 64 bits.";
    return intern_printf("%s%s_c (MPI 4), or split the call.",
                         g_strcmp0(pair_text(need->form, "datatype"), "char") == 0
                             ? "Count in larger elements than bytes, use "
                             : "Use ",
                         watched->usage.call);
}

static Forecast weigh_int(const Prediction *prediction, const WatchedNeed *watched,
                          const Need *need)
{
    Forecast forecast = {need->title,
                         quantity_unit(need->quantity),
                         verdict_by_capacity(need->amount, INT_MAX),
                         .need = need->amount,
                         .capacity = INT_MAX,
                         .remedy = int_remedy(watched, need)};
    if (watched->wrapped)
        forecast_say(&forecast, "It has already wrapped in the run %s.",
                     scale_words(prediction->outlook, watched->wrapped_at));
    forecast.minor = need->amount.high < NEAR_INT * INT_MAX;
    return forecast;
}

static Forecast weigh_library(Prediction *prediction, const Need *need)
{
    Forecast forecast = weigh_need(prediction, need);
    add_side_risks(prediction, need);
    forecast.minor = need_nearness(need, prediction->scale.of[BY_RANKS]) < 1;
    if (forecast.minor && forecast.verdict == VERDICT_UNKNOWN)
        forecast.verdict = VERDICT_ESTIMATE;
    return forecast;
}

static Forecast weigh(Prediction *prediction, const WatchedNeed *watched, const Need *need)
{
    gboolean by_int = is_int(need) || watched->wrapped;
    Forecast forecast = by_int ? weigh_int(prediction, watched, need)
                        : watched_need_is_probed(need)
                            ? weigh_library(prediction, need)
                            : (Forecast){need->title, quantity_unit(need->quantity),
                                         VERDICT_ESTIMATE, .need = need->amount, .minor = TRUE};
    forecast.watched = watched;
    gboolean leaks = quantity_is_stock(need->quantity) && watched->usage.grown;
    say_growth(&forecast, prediction, by_int);
    forecast.minor = forecast.minor && !leaks && forecast.verdict > VERDICT_AT_RISK;
    return forecast;
}

/* However much room there is, the call with the least shows how much. */
static void show_tightest(Prediction *prediction)
{
    g_autoptr(GHashTable) tightest = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < prediction->forecasts->len; i++) {
        Forecast *forecast = FORECAST_AT(prediction, i);
        if (!forecast->watched || forecast->capacity == 0)
            continue;
        gpointer quantity = (gpointer)forecast->watched->usage.quantity;
        const Forecast *known = g_hash_table_lookup(tightest, quantity);
        if (!known ||
            forecast->need.value / forecast->capacity > known->need.value / known->capacity)
            g_hash_table_insert(tightest, quantity, forecast);
    }
    g_autoptr(GList) shown = g_hash_table_get_values(tightest);
    for (GList *item = shown; item; item = item->next)
        ((Forecast *)item->data)->minor = FALSE;
}

static void add_doubts(Prediction *prediction)
{
    const GPtrArray *jobs = prediction->outlook->jobs;
    for (guint i = 0; i < jobs->len; i++) {
        const WatchedJob *job = jobs->pdata[i];
        g_autofree char *folder = printable_line(job->folder, -1, 200);
        if (!job->complete || job->saturated)
            prediction_add(
                prediction,
                (Forecast){
                    intern_printf("the rest of %s", folder), "count", VERDICT_UNKNOWN,
                    .detail = job->complete
                                  ? "It had more call sites, objects or peers than are kept."
                                  : "Not all its ranks were seen to finish, so it may need more."});
    }
}

void predict_watched(Prediction *prediction)
{
    const Outlook *outlook = prediction->outlook;
    if (!outlook)
        return;
    g_autoptr(GArray) stocks = g_array_new(FALSE, FALSE, sizeof(Need));
    for (guint i = 0; i < outlook->needs->len; i++) {
        const WatchedNeed *watched = OUTLOOK_NEED(outlook, i);
        Need need = watched_need_at(watched, prediction->scale);
        prediction_add(prediction, weigh(prediction, watched, &need));
        if (quantity_is_stock(need.quantity) && need_probe(&need) && !watched->guessed &&
            !watched_need_is_understated(watched, prediction->scale) &&
            watched_need_gap(watched, prediction->scale) == DIMENSIONS)
            g_array_append_val(stocks, need);
    }
    show_tightest(prediction);
    add_shared_pools(prediction, (const Need *)stocks->data, stocks->len);
    add_missing_runs(prediction);
    add_doubts(prediction);
}
