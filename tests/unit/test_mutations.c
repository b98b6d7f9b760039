/* A quick, seeded fuzzing of each parser. `make fuzz` goes deeper. */
#include "base/files.h"
#include "parsers.h"

#include <string.h>

#define MUTANTS 150

static void mutate(GString *text, GRand *random)
{
    static const char *const pieces[] = {"\n",   "\r", "=",    "[",    "]",     "\"",
                                         ",",    "0",  "-1",   "2^50", "1e308", "99999999999999999",
                                         "null", "{}", "\xff", "%s%n", "all"};
    gssize at = g_rand_int_range(random, 0, (gint32)text->len);
    gssize span = g_rand_int_range(random, 1, (gint32)MIN(12, (gssize)text->len - at + 1));
    int kind = g_rand_int_range(random, 0, 4);
    char *digit = strpbrk(text->str + at, "0123456789");
    if (kind == 0 && span < (gssize)text->len)
        g_string_erase(text, at, span);
    else if (kind == 1)
        g_string_insert(text, at, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    else if (kind == 2 && digit)
        g_string_insert_len(text, digit - text->str, "99999999999", span - 1);
    else if (digit)
        *digit = (char)('0' + g_rand_int_range(random, 0, 10));
}

static void test_parser(gconstpointer data)
{
    const Parser *parser = data;
    g_autofree char *path = data_path(parser->sample), *sample = NULL;
    g_assert_true(g_file_get_contents(path, &sample, NULL, NULL));
    g_assert_true(parser_try(parser, sample, strlen(sample)));
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    for (int i = 0; i < MUTANTS; i++) {
        g_autoptr(GString) mutant = g_string_new(sample);
        for (int changes = g_rand_int_range(random, 1, 4); changes > 0; changes--)
            mutate(mutant, random);
        parser_try(parser, mutant->str, mutant->len);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const Parser *parser = parsers; parser->name; parser++) {
        g_autofree char *name = g_strconcat("/mutations/", parser->name, NULL);
        g_test_add_data_func(name, parser, test_parser);
    }
    return g_test_run();
}
