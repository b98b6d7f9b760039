#include "base/text.h"
#include "base/units.h"

static void test_quantities(void)
{
    static const struct {
        const char *text;
        guint64 value;
    } good[] = {{"4096", 4096},         {"2 GiB", 2147483648}, {"2g", 2147483648},
                {"2GB", 2147483648},    {"1.5k", 1536},        {"1e6", 1000000},
                {"2^31-1", 2147483647}, {"1_000", 1000},       {"12 bytes", 12},
                {"2^50", QUANTITY_MAX}};
    static const char *const bad[] = {"",      "-1",   "1.5",    "1,000", "2^51",
                                      "1e400", "0x10", "2 GiBs", "nan",   "k"};
    guint64 value;
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
        g_assert_true(parse_quantity(good[i].text, &value, NULL));
        g_assert_cmpuint(value, ==, good[i].value);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_false(parse_quantity(bad[i], &value, NULL));
}

static void test_durations(void)
{
    static const struct {
        const char *text;
        double seconds; /* 0 where it is refused */
    } cases[] = {{"15", 15},         {"500ms", 0.5},  {"10 min", 600}, {"1h30m", 5400},
                 {"01:30:00", 5400}, {"2D", 172800},  {"0", 0},        {"", 0},
                 {"1,5s", 0},        {"5 parsecs", 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double seconds;
        gboolean good = parse_duration(cases[i].text, &seconds, NULL);
        g_assert_cmpfloat(good ? seconds : 0, ==, cases[i].seconds);
    }
}

static void test_formats(void)
{
    g_assert_cmpstr(format_count(1073741823).text, ==, "1,073,741,823");
    g_assert_cmpstr(format_count(999).text, ==, "999");
    g_assert_cmpstr(format_bytes(1073741823).text, ==, "1 GiB");
    g_assert_cmpstr(format_bytes(1000).text, ==, "1000 B");
    g_assert_cmpstr(format_bytes(1431655765).text, ==, "1.33 GiB");
    g_assert_cmpstr(format_seconds(12e-6).text, ==, "12 us");
    g_assert_cmpstr(format_seconds(300).text, ==, "5 min");
}

static void test_text_stays_text(void)
{
    g_autoptr(GString) csv = g_string_new(NULL);
    csv_append_text(csv, "=SUM(1,\"a\")");
    g_assert_cmpstr(csv->str, ==, "\"'=SUM(1,\"\"a\"\")\"");
    g_autofree char *line = printable_line("a\033[2J\n\0b\xff", 9, 80);
    g_assert_cmpstr(line, ==,
                    "a [2J \xef\xbf\xbd"
                    "b\xef\xbf\xbd");
    g_autofree char *command = shell_join((const char *[]){"a=1", "", "$(x)", "it's", NULL});
    g_assert_cmpstr(command, ==, "a=1 '' '$(x)' 'it'\\''s'");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/units/quantities", test_quantities);
    g_test_add_func("/units/durations", test_durations);
    g_test_add_func("/units/formats", test_formats);
    g_test_add_func("/units/text_stays_text", test_text_stays_text);
    return g_test_run();
}
