#include "support/pattern.h"

#include <glib.h>

#define ROOM 40000

static void test_any_changed_byte_is_found(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    static unsigned char data[ROOM + 16];
    for (int i = 0; i < 500; i++) {
        size_t bytes = (size_t)g_rand_int_range(random, 1, i % 2 ? ROOM : 200);
        uint64_t seed = seed_with(7, g_rand_int(random)), position = g_rand_int(random) * 3ULL;
        unsigned char *start = data + g_rand_int_range(random, 0, 8);
        start[bytes] = SPOILED;
        pattern_fill(start, bytes, seed, position);
        g_assert_cmpuint(start[bytes], ==, SPOILED);
        g_assert_cmpuint(pattern_mismatch(start, bytes, seed, position), ==, bytes);
        size_t changed = (size_t)g_rand_int_range(random, 0, (gint32)bytes);
        g_assert_cmpuint(start[changed], ==, pattern_byte(seed, position + changed));
        g_assert_cmpuint(start[changed], >=, 0x80);
        start[changed] ^= (unsigned char)(1 << g_rand_int_range(random, 0, 8));
        g_assert_cmpuint(pattern_mismatch(start, bytes, seed, position), ==, changed);
    }
}

/* Wrapped arithmetic shifts data by powers of two. */
static void test_shifts_and_other_seeds_show(void)
{
    unsigned char data[8];
    for (uint64_t value = 0; value < 200; value++) {
        uint64_t seed = seed_with(1, value);
        pattern_fill(data, sizeof data, seed, 0);
        for (int bits = 0; bits < 44; bits++)
            g_assert_cmpuint(pattern_mismatch(data, sizeof data, seed, (uint64_t)1 << bits), <,
                             sizeof data);
        g_assert_cmpuint(pattern_mismatch(data, sizeof data, seed_with(1, value + 1), 0), <,
                         sizeof data);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pattern/any_changed_byte_is_found", test_any_changed_byte_is_found);
    g_test_add_func("/pattern/shifts_and_other_seeds_show", test_shifts_and_other_seeds_show);
    return g_test_run();
}
