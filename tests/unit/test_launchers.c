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
        {"flux", "", "L run --nodes=2 --tasks-per-node=3 -o exit-on-error -v"},
        {"srun", "",
         "L --mpi=pmi2 --nodes=2 --ntasks=6 --ntasks-per-node=3 * --nodelist=my hosts -v"},
        {NULL, "Open MPI v5.0.11",
         "L -n 6 --map-by ppr:3:node:OVERSUBSCRIBE --hostfile my hosts* -x UCX_TLS -v"},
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/launchers/command_lines", test_command_lines);
    g_test_add_func("/launchers/host_files", test_host_files);
    return g_test_run();
}
