#include "plan/parse.h"

#include "plan/options.h"
#include "plan/planfile.h"
#include "plan/watched.h"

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
    const char *plan = NULL;
    gboolean names_mpi = FALSE, watched = FALSE;
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (g_str_equal(entry->key, "plan"))
            plan = entry->value;
        names_mpi |= g_str_equal(entry->key, "mpi");
        watched |= g_str_equal(entry->key, "watched");
    }
    plan = plan || *probes || watched ? plan : "quick";
    if (!plan_load_settings(request, error) || (plan && !plan_load(request, plan, error)) ||
        !plan_watched(request, entries, error) || !select_probes(request, probes, error))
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
    g_autoptr(Request) request = request_new(argv + 1);
    g_autoptr(GArray) entries = options_parse(&argc, &argv, summary, error);
    if (!entries || !fill_request(request, entries, argv + 1, error))
        return NULL;
    return g_steal_pointer(&request);
}
