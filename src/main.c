#include "base/files.h"
#include "base/text.h"
#include "commands.h"
#include "launch/warden.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *arguments, *summary;
    int (*run)(int argc, char **argv, GError **error);
} commands[] = {
    {"run", "[PROBE...]", "find the thresholds", command_run},
    {"list", "[PROBE]", "show the probes, their parameters and the plans", command_list},
    {"report", "DIR...", "make the CSV files, plots and report again", command_report},
    {"compare", "OLD NEW", "tell what breaks sooner, what is fixed and what is slower",
     command_compare},
    {"watch", "-- COMMAND", "record how near a job's own calls come to MPI's limits",
     command_watch},
    {"predict", "[RUN]", "tell whether a job will fit", command_predict},
    {"explain", "LOG", "name the cause and remedy for any job's log", command_explain},
    {"repro", "DIR SERIES", "write what a bug report needs", command_repro},
    {"doctor", "", "check that this machine can run it", command_doctor},
};

static void print_usage(FILE *stream)
{
    fputs("Usage: mpilimits COMMAND [OPTION...]\n\n"
          "Finds the size at which an MPI operation stops working, and why.\n\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-8s %-12s %s\n", commands[i].name, commands[i].arguments,
                commands[i].summary);
    fputs("\n'mpilimits COMMAND --help' lists a command's options.\n", stream);
}

static int dispatch(int argc, char **argv, GError **error)
{
    if (name_index((const char *[]){"--help", "-h", "help", NULL}, argv[0]) >= 0) {
        print_usage(stdout);
        return EXIT_DONE;
    }
    if (g_str_equal(argv[0], "--version")) {
        puts("mpilimits " VERSION);
        return EXIT_DONE;
    }
    if (g_str_equal(argv[0], WARDEN_COMMAND))
        return command_warden(argc, argv, error);
    const char *names[G_N_ELEMENTS(commands) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        names[i] = commands[i].name;
    int index = choose_name("command", names, argv[0], error);
    if (index < 0)
        return EXIT_USAGE;
    g_autofree char *title = g_strconcat("mpilimits ", names[index], NULL);
    g_set_prgname(title);
    return commands[index].run(argc, argv, error);
}

/* An MPI or gnuplot that `make deps` has put into the checkout. */
static void find_fetched_tools(void)
{
    g_autofree char *folder = data_path(".deps/bin");
    g_autofree char *path =
        g_strconcat(g_getenv("PATH") ? g_getenv("PATH") : "", ":", folder, NULL);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        g_setenv("PATH", path, TRUE);
}

int main(int argc, char **argv)
{
    /* The character set only: numbers and messages are the same in every locale. */
    setlocale(LC_CTYPE, "");
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    find_fetched_tools();
    g_autoptr(GError) error = NULL;
    int status = dispatch(argc - 1, argv + 1, &error);
    if (fflush(stdout) != 0 && errno != EPIPE && !error)
        unable(&error, "cannot write the output: %s", g_strerror(errno));
    if (!error)
        return status;
    fprintf(stderr, "mpilimits: %s\n", error->message);
    return (int)error_exit_status(error);
}
