#include "plan/request.h"

#include "base/error.h"
#include "base/text.h"
#include "journal/run.h"
#include "plan/options.h"
#include "plan/planfile.h"

#include <string.h>

#define DEFAULT_TIMEOUT_SECONDS 15

static void mpi_free(gpointer data)
{
    MpiRequest *mpi = data;
    g_ptr_array_unref(mpi->modules);
    g_ptr_array_unref(mpi->commands);
    g_free(mpi);
}

static void setting_free(gpointer data)
{
    Setting *setting = data;
    g_ptr_array_unref(setting->changes);
    g_ptr_array_unref(setting->modules);
    g_free(setting);
}

static void sweep_free(gpointer data)
{
    Sweep *sweep = data;
    g_tree_unref(sweep->params);
    g_tree_unref(sweep->rlimits);
    g_ptr_array_unref(sweep->settings);
    g_free(sweep);
}

void request_free(Request *request)
{
    g_ptr_array_unref(request->launcher_args);
    g_ptr_array_unref(request->submit_args);
    g_ptr_array_unref(request->mpis);
    g_ptr_array_unref(request->settings);
    g_ptr_array_unref(request->sweeps);
    g_strfreev(request->command);
    g_free(request);
}

int index_by_name(const GPtrArray *list, const char *name)
{
    for (guint i = 0; i < list->len; i++)
        if (g_ascii_strcasecmp(*(const char **)list->pdata[i], name) == 0)
            return (int)i;
    return -1;
}

Setting *request_setting(Request *request, const char *name)
{
    int index = index_by_name(request->settings, name);
    if (index >= 0)
        return request->settings->pdata[index];
    Setting *setting = g_new(Setting, 1);
    *setting = (Setting){g_intern_string(name), g_ptr_array_new(), g_ptr_array_new(), FALSE};
    g_ptr_array_add(request->settings, setting);
    return setting;
}

MpiRequest *request_mpi(Request *request, const char *name)
{
    int index = index_by_name(request->mpis, name);
    if (index >= 0)
        return request->mpis->pdata[index];
    MpiRequest *mpi = g_new(MpiRequest, 1);
    *mpi = (MpiRequest){g_intern_string(name), .modules = g_ptr_array_new(),
                        .commands = g_ptr_array_new()};
    g_ptr_array_add(request->mpis, mpi);
    return mpi;
}

static int compare_keys(gconstpointer left, gconstpointer right, gpointer unused G_GNUC_UNUSED)
{
    return strcmp(left, right);
}

Sweep *request_add_sweep(Request *request, const Spec *spec)
{
    Sweep *sweep = g_new(Sweep, 1);
    *sweep =
        (Sweep){.spec = spec,
                .params = g_tree_new_full(compare_keys, NULL, NULL, (GDestroyNotify)g_strfreev),
                .rlimits = g_tree_new_full(compare_keys, NULL, NULL, NULL),
                .settings = g_ptr_array_new()};
    g_ptr_array_add(request->sweeps, sweep);
    return sweep;
}

const Spec *choose_spec(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Spec *const *spec = all_specs; *spec; spec++)
        g_ptr_array_add(names, (gpointer)(*spec)->name);
    g_ptr_array_add(names, NULL);
    int index = choose_name("probe", (const char *const *)names->pdata, name, error);
    return index < 0 ? NULL : all_specs[index];
}

/* With a plan, named probes select from it; those that it lacks run with their defaults. */
static gboolean select_probes(Request *request, char **names, GError **error)
{
    g_autoptr(GPtrArray) specs = g_ptr_array_new();
    for (; *names; names++) {
        const Spec *spec = choose_spec(*names, error);
        if (!spec)
            return FALSE;
        g_ptr_array_add(specs, (gpointer)spec);
    }
    g_autoptr(GHashTable) planned = g_hash_table_new(NULL, NULL);
    for (guint i = request->sweeps->len; specs->len > 0 && i-- > 0;) {
        Sweep *sweep = request->sweeps->pdata[i];
        sweep->named = TRUE;
        g_hash_table_add(planned, (gpointer)sweep->spec);
        if (!g_ptr_array_find(specs, sweep->spec, NULL))
            g_ptr_array_remove_index(request->sweeps, i);
    }
    for (guint i = 0; i < specs->len; i++)
        if (g_hash_table_add(planned, specs->pdata[i]))
            request_add_sweep(request, specs->pdata[i])->named = TRUE;
    return TRUE;
}

static gboolean fill_request(Request *request, const GArray *entries, char **probes, GError **error)
{
    const char *plan = *probes ? NULL : "quick";
    gboolean names_mpi = FALSE;
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (g_str_equal(entry->key, "plan"))
            plan = entry->value;
        names_mpi |= g_str_equal(entry->key, "mpi");
    }
    if (!plan_load_settings(request, error) || (plan && !plan_load(request, plan, error)) ||
        !select_probes(request, probes, error))
        return FALSE;
    if (names_mpi)
        g_ptr_array_set_size(request->mpis, 0);
    for (guint i = 0; i < entries->len; i++)
        if (!option_apply(request, request->sweeps, &g_array_index(entries, Entry, i), error))
            return FALSE;
    if (request->mpis->len == 0)
        request_mpi(request, "");
    return plan_check_settings(request, error);
}

Request *request_parse(int argc, char **argv, const char *summary, GError **error)
{
    g_autoptr(Request) request = g_new(Request, 1);
    *request = (Request){.pages = "auto",
                         .timeout = DEFAULT_TIMEOUT_SECONDS,
                         .launcher_args = g_ptr_array_new(),
                         .submit_args = g_ptr_array_new(),
                         .mpis = g_ptr_array_new_with_free_func(mpi_free),
                         .settings = g_ptr_array_new_with_free_func(setting_free),
                         .sweeps = g_ptr_array_new_with_free_func(sweep_free),
                         .command = g_strdupv(argv + 1)};
    request_setting(request, DEFAULT_SETTING)->everywhere = TRUE;
    g_autoptr(GArray) entries = options_parse(&argc, &argv, summary, error);
    if (!entries || !fill_request(request, entries, argv + 1, error))
        return NULL;
    return g_steal_pointer(&request);
}
