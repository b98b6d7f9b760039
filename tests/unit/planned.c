#include "planned.h"

#include "plan/expand.h"
#include "plan/parse.h"

Run *planned_run(const char *words, guint64 nodes, guint64 cores)
{
    g_auto(GStrv) owned = g_strsplit(intern_printf("run %s", words), " ", -1);
    /* The parser takes its options out of the array. */
    guint count = g_strv_length(owned);
    g_autofree char **argv = g_memdup2(owned, (count + 1) * sizeof *owned);
    g_autoptr(GError) error = NULL;
    g_autoptr(Request) request = request_parse((int)count, argv, "", &error);
    g_assert_no_error(error);
    g_autoptr(GPtrArray) mpis = g_ptr_array_new();
    g_ptr_array_add(mpis, "mpi");
    Machine machine = {nodes, cores, 128 * GIB, 16 * GIB, .has_scratch = TRUE};
    Run *run = run_new();
    g_ptr_array_unref(run->series);
    run->series = plan_expand(request, &machine, mpis, &error);
    g_assert_no_error(error);
    return run;
}
