/* For PALS, Flux and MPT, which cannot be had for tests, the command line is all that is checked.
 */
#include "site/launchers.h"

static void test_command_lines(void)
{
    static const struct {
        const char *choice, *version, *expected;
    } cases[] = {
        {NULL, "MPICH Version: 4.0.2", "L -n 6 -ppn 3 -f my hosts -v"},
        {NULL, "Intel(R) MPI Library 2021.17 for Linux* OS", "L -n 6 -ppn 3 -f my hosts -v"},
        {NULL, "MPI VERSION : CRAY MPICH version 8.1.28.15 (ANL base 3.4a2)",
         "L -n 6 --ppn 3 --hostfile my hosts -v"},
        {NULL, "HPE MPT 2.28 04/23/22", "L -v a,b -np 3"},
        {"flux", "", "*/flux-run L --nodes=2 --tasks-per-node=3 -o * --requires=host:a,b -v"},
        {"srun", "", "L --nodes=2 --ntasks=6 --ntasks-per-node=3 * --nodelist=my hosts -v"},
        {NULL, "Open MPI v5.0.11",
         "L -n 6 --map-by ppr:3:node --oversubscribe --hostfile my hosts* -x UCX_TLS -v"},
        {"aprun -n {ranks} -N {ppn} -L '{hosts}'", "", "L -n 6 -N 3 -L a,b -v"},
    };
    g_autoptr(GPtrArray) hosts = g_ptr_array_new(), extra = g_ptr_array_new();
    g_ptr_array_add(hosts, "a");
    g_ptr_array_add(hosts, "b");
    g_ptr_array_add(hosts, "unused");
    g_ptr_array_add(extra, "-v");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Launcher launcher;
        g_assert_true(
            launcher_choose(&launcher, cases[i].choice, family_of(cases[i].version), NULL));
        launcher.program = "L";
        g_assert_true(launcher_names_hosts(&launcher));
        g_autoptr(GPtrArray) argv = g_ptr_array_new_with_free_func(g_free);
        launcher_add_words(argv, &launcher, &(Placement){2, 3, hosts, .hostfile = "my hosts"},
                           extra, (char *[]){"UCX_TLS=rc", "HOME=/", "UCX_SECRET=1", NULL});
        g_ptr_array_add(argv, NULL);
        g_autofree char *line = g_strjoinv(" ", (GStrv)argv->pdata);
        g_test_message("%s", line);
        g_assert_true(g_pattern_match_simple(cases[i].expected, line));
    }
}

static void test_host_files(void)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    Placement placement = {2, 3, none, TRUE, .hostfile = ""};
    Launcher launcher;
    launcher_choose(&launcher, "openmpi", family_of(""), NULL);
    g_autofree char *with_slots = launcher_hostfile(&launcher, &placement);
    g_assert_cmpstr(with_slots, ==, "node1 slots=3\nnode2 slots=3\n");
    launcher_choose(&launcher, "hydra", family_of(""), NULL);
    g_autofree char *plain = launcher_hostfile(&launcher, &placement);
    g_assert_cmpstr(plain, ==, "node1\nnode2\n");
}

static void test_template_without_hosts(void)
{
    Launcher launcher;
    launcher_choose(&launcher, "aprun -n {ranks}", family_of(""), NULL);
    g_assert_false(launcher_names_hosts(&launcher));
}

static void test_slurm_variables(void)
{
    static const char *const cases[][2] = {
        {"SLURM_GPUS=8", "SLURM_GPUS=8"},
        {"SLURM_JOB_ID=1 SLURM_GPUS=8 SLURM_CPUS_PER_GPU=4",
         "SLURM_JOB_ID=1 SLURM_GPUS_PER_NODE=1"},
        {"SLURM_JOB_ID=1 SLURM_TRES_PER_TASK=gres/gpu=1", "SLURM_JOB_ID=1 SLURM_GPUS_PER_NODE=1"},
        {"SLURM_JOB_ID=1 SLURM_TRES_PER_TASK=cpu=4", "SLURM_JOB_ID=1"},
        {"SLURM_JOB_ID=1 SLURM_GPUS=8 SLURM_STEP_GRES=none", "SLURM_JOB_ID=1 SLURM_STEP_GRES=none"},
        {"SLURM_JOB_ID=1 SLURM_CPU_BIND=cores", "SLURM_JOB_ID=1 SLURM_CPU_BIND=cores"},
        {"SLURM_JOB_ID=1 SLURM_CPU_BIND=mask_cpu:0x1 SLURM_CPU_BIND_LIST=0x1", "SLURM_JOB_ID=1"},
    };
    Launcher launcher;
    launcher_choose(&launcher, "hydra", family_of(""), NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) after = launcher_environment(&launcher, g_strsplit(cases[i][0], " ", -1));
        g_autofree char *text = g_strjoinv(" ", after);
        g_assert_cmpstr(text, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/launchers/command_lines", test_command_lines);
    g_test_add_func("/launchers/host_files", test_host_files);
    g_test_add_func("/launchers/template_without_hosts", test_template_without_hosts);
    g_test_add_func("/launchers/slurm_variables", test_slurm_variables);
    return g_test_run();
}
