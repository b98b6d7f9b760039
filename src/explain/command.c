/* mpilimits explain LOG */
#include "base/text.h"
#include "base/units.h"
#include "commands.h"
#include "explain/catalogue.h"
#include "explain/scan.h"

#include <errno.h>
#include <string.h>

#define TEXT_COLUMNS 96

static const struct {
    const char *plan, *symptom;
} symptom_plans[] = {
    {"gather-crash", "a crash in a gather or scatter, often while writing output"},
    {"window-error", "an error or crash on creating an RMA window"},
    {"connect-error", "a failure at first contact, only on many nodes"},
    {"read-crash", "a crash or wrong data in MPI-IO"},
    {"put-hang", "a hang in one-sided communication"},
};

/* Continuation lines are indented as far as `lead` is long. */
static void print_wrapped(const char *lead, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    int indent = printf("%s", lead), column = indent;
    for (GStrv word = words; *word; word++) {
        if (column > indent && column + 1 + g_utf8_strlen(*word, -1) > TEXT_COLUMNS)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%s", column > indent ? " " : "", *word);
    }
    putchar('\n');
}

static void print_quote(const Quote *quote)
{
    printf("  line %" G_GUINT64_FORMAT ": %s\n", quote->line, quote->text);
}

static void print_evidence(const Finding *finding)
{
    puts("\nEvidence:");
    for (guint i = 0; i < MIN(finding->lines, QUOTES_MAX); i++)
        print_quote(&finding->quotes[i]);
    if (finding->lines > QUOTES_MAX)
        printf("  and %s more\n", format_count(finding->lines - QUOTES_MAX).text);
}

static void print_cause(const Finding *finding, const Family *family)
{
    const Cause *cause = &finding->entry->cause;
    printf("%s: %s (%s)\nBlame: %s%s\n", finding->first_message ? "Cause" : "Likely cause",
           cause->title, cause->id, cause->blame,
           cause->setup ? " (a set-up problem, not a limit of the MPI)" : "");
    print_evidence(finding);
    putchar('\n');
    print_wrapped("", cause->explanation);

    g_auto(GStrv) remedies = cause_remedies(cause, family ? family->title : NULL);
    if (*remedies)
        puts("\nRemedies:");
    for (GStrv remedy = remedies; *remedy; remedy++)
        print_wrapped("  - ", *remedy);

    const char *const *commands = cause_commands(cause);
    if (*commands)
        puts(cause->setup ? "\nTo check:" : "\nTo measure the limit:");
    for (; *commands; commands++)
        printf("  %s\n", *commands);
}

static void print_other_findings(const Scan *scan, const Finding *first)
{
    if (scan->findings->len > 1)
        puts("\nAlso in the log, probably as a consequence:");
    for (guint i = 0; i < scan->findings->len; i++) {
        const Finding *other = &g_array_index(scan->findings, Finding, i);
        if (other != first)
            printf("  line %" G_GUINT64_FORMAT ": %s\n", other->quotes[0].line,
                   other->entry->cause.title);
    }
}

static void print_no_cause(const Quote *symptom)
{
    if (symptom) {
        puts("No known cause. The most telling line:");
        print_quote(symptom);
    } else {
        puts("No known cause, and no sign of a failure.");
    }
    puts(
        "\nSome limits leave only a crash, or nothing. If the job failed, try the plan that fits:");
    for (size_t i = 0; i < G_N_ELEMENTS(symptom_plans); i++)
        printf("  mpilimits run --plan %-14s # %s\n", symptom_plans[i].plan,
               symptom_plans[i].symptom);
}

static gboolean read_log(Scan *scan, const char *path, GError **error)
{
    /* Its bytes would pass for a log without a failure. */
    if (g_regex_match_simple("\\.(gz|bz2|xz|zst)$", path, G_REGEX_RAW, 0))
        return bad_input(error, "%s is compressed: unpack it into 'mpilimits explain -'", path);
    FILE *log = g_str_equal(path, "-") ? stdin : fopen(path, "rbe");
    if (log)
        scan_stream(scan, log);
    int failure = !log || ferror(log) ? errno : 0;
    if (log && log != stdin)
        fclose(log);
    return !failure || bad_input(error, "cannot read %s: %s", path, g_strerror(failure));
}

int command_explain(int argc, char **argv, GError **error)
{
    g_autofree char *family_name = NULL;
    const GOptionEntry options[] = {
        TEXT_OPTION("family", &family_name,
                    "Only the remedies for mpich, openmpi, intel, mvapich, cray or mpt", "NAME"),
        {0},
    };
    if (!parse_command_line(
            &argc, &argv, "LOG",
            "Names the first cause of failure in any MPI job's log; - is standard input.\n"
            "Exit status: 0 with a cause, 1 without, 2 for bad input.",
            options, error))
        return EXIT_USAGE;
    if (argc != 2)
        return bad_input(error, "explain takes one log file, or - for standard input");
    const Family *family = family_name ? family_named(family_name, error) : NULL;
    if (family_name && !family)
        return EXIT_USAGE;
    g_autoptr(Catalogue) catalogue = catalogue_load(error);
    if (!catalogue)
        return EXIT_USAGE;
    g_autoptr(Scan) scan = scan_new(catalogue);
    if (!read_log(scan, argv[1], error))
        return EXIT_USAGE;

    const Finding *first = scan_first_cause(scan);
    if (!first) {
        print_no_cause(scan_symptom(scan));
        return EXIT_FINDING;
    }
    print_cause(first, family);
    print_other_findings(scan, first);
    return EXIT_DONE;
}
