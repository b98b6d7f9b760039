/* `mpilimits list`: everything it shows comes from the specs. */
#include "base/text.h"
#include "commands.h"
#include "plan/params.h"
#include "plan/planfile.h"

#include <stdio.h>

/* The axis, or each one that `grow` can choose. */
static char *describe_axes(const Spec *spec)
{
    const Param *grow = spec_param(spec, "grow");
    if (grow)
        return g_strjoinv(", ", (GStrv)grow->choices);
    Config config = {.nodes = 1, .ppn = 2};
    config_parse(&config, spec->params, (const char *[]){NULL});
    return g_strdup(spec->axis(&config).label);
}

static void list_probes(GPtrArray *rows)
{
    table_add(rows, "PROBE", "WHAT IT TRIES", "GROWS", NULL);
    for (const Spec *const *spec = all_specs; *spec; spec++) {
        g_autofree char *axes = describe_axes(*spec);
        table_add(rows, (*spec)->name, (*spec)->summary, axes, NULL);
    }
}

static void list_params(GPtrArray *rows, const Spec *spec)
{
    g_autofree char *axes = describe_axes(spec);
    printf("%s: %s\nGrows: %s\n\n", spec->name, spec->summary, axes);
    if (spec->params->name)
        table_add(rows, "PARAMETER", "VALUES (the first is the default)", "MEANING", NULL);
    for (const Param *param = spec->params; param->name; param++) {
        g_autofree char *name =
            g_strconcat(param->name, param->kind == PARAM_FAMILY ? ".KEY" : "", NULL);
        g_autofree char *values =
            param->kind == PARAM_CHOICE
                ? g_strjoinv(", ", (GStrv)param->choices)
                : g_strconcat(param->fallback ? param->fallback : "", param->fallback ? ", " : "",
                              param->kind == PARAM_NUMBER ? "any number" : "any word", NULL);
        table_add(rows, name, values, param->help, NULL);
    }
}

int command_list(int argc, char **argv, GError **error)
{
    if (!parse_command_line(&argc, &argv, "[PROBE]",
                            "Lists the probes and plans, or a probe's parameters.", NULL, error))
        return EXIT_USAGE;
    if (argc > 2)
        return bad_input(error, "list takes one probe");
    const Spec *spec = argc == 2 ? choose_spec(argv[1], error) : NULL;
    if (argc == 2 && !spec)
        return EXIT_USAGE;

    g_autoptr(GPtrArray) rows = table_new();
    if (spec)
        list_params(rows, spec);
    else
        list_probes(rows);
    table_print(NULL, rows, "lll");
    if (!spec) {
        g_auto(GStrv) names = stock_plan_names();
        g_autofree char *plans = g_strjoinv(", ", names);
        printf("\nPlans: %s\n'mpilimits list PROBE' shows a probe's parameters.\n", plans);
    }
    return EXIT_DONE;
}
