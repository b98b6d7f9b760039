#include "support/pattern.h"

#include <stdbool.h>
#include <string.h>

/* The loader picks the widest form that the compute node has, whatever the login node had. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__NVCOMPILER) && \
    !defined(__INTEL_COMPILER) && (__GNUC__ >= 8 || __clang_major__ >= 14)
#define FOR_EACH_CPU __attribute__((target_clones("avx512f", "avx2", "default")))
#define UNROLLED _Pragma("GCC unroll 4")
#else
#define FOR_EACH_CPU
#define UNROLLED
#endif

#define WORD_STEP UINT64_C(0x9e3779b97f4a7c15)
#define TOP_BITS UINT64_C(0x8080808080808080)
/* The high half is folded in so that a shift by 2^32 changes the low bytes too. */
#define WORD_OF(state) (((state) ^ ((state) >> 32)) | TOP_BITS)

#define LANES 8
#define GROUP_BYTES (LANES * sizeof(uint64_t))
#define GROUPS_A_CHECK 256

uint64_t seed_with(uint64_t seed, uint64_t value)
{
    uint64_t mixed = (seed ^ (seed >> 29)) * WORD_STEP + value + 1;
    mixed = (mixed ^ (mixed >> 32)) * WORD_STEP;
    return (mixed ^ (mixed >> 29)) * WORD_STEP;
}

unsigned char pattern_byte(uint64_t seed, uint64_t position)
{
    uint64_t word = WORD_OF(seed + position / 8 * WORD_STEP);
    return ((const unsigned char *)&word)[position % 8];
}

/* Plain loops over whole groups of words, which compilers turn into vector code. */
FOR_EACH_CPU static void fill_groups(unsigned char *data, size_t groups, uint64_t state)
{
    UNROLLED
    for (size_t i = 0; i < groups * LANES; i++, state += WORD_STEP) {
        uint64_t word = WORD_OF(state);
        memcpy(data + 8 * i, &word, 8);
    }
}

FOR_EACH_CPU static bool groups_match(const unsigned char *data, size_t groups, uint64_t state)
{
    uint64_t differences = 0;
    UNROLLED
    for (size_t i = 0; i < groups * LANES; i++, state += WORD_STEP) {
        uint64_t word;
        memcpy(&word, data + 8 * i, 8);
        differences |= word ^ WORD_OF(state);
    }
    return differences == 0;
}

void pattern_fill(void *data, size_t bytes, uint64_t seed, uint64_t position)
{
    unsigned char *out = data;
    size_t at = 0;
    for (; at < bytes && (position + at) % 8 != 0; at++)
        out[at] = pattern_byte(seed, position + at);
    size_t groups = (bytes - at) / GROUP_BYTES;
    fill_groups(out + at, groups, seed + (position + at) / 8 * WORD_STEP);
    for (at += groups * GROUP_BYTES; at < bytes; at++)
        out[at] = pattern_byte(seed, position + at);
}

size_t pattern_mismatch(const void *data, size_t bytes, uint64_t seed, uint64_t position)
{
    const unsigned char *in = data;
    size_t at = 0;
    for (; at < bytes && (position + at) % 8 != 0; at++)
        if (in[at] != pattern_byte(seed, position + at))
            return at;
    while (bytes - at >= GROUP_BYTES) {
        size_t groups = (bytes - at) / GROUP_BYTES;
        groups = groups < GROUPS_A_CHECK ? groups : GROUPS_A_CHECK;
        if (!groups_match(in + at, groups, seed + (position + at) / 8 * WORD_STEP))
            break;
        at += groups * GROUP_BYTES;
    }
    while (at < bytes && in[at] == pattern_byte(seed, position + at))
        at++;
    return at;
}

FOR_EACH_CPU static uint64_t sum_of_words(const unsigned char *data, size_t words)
{
    uint64_t total = 0, state = 0;
    UNROLLED
    for (size_t i = 0; i < words; i++, state += WORD_STEP) {
        uint64_t word;
        memcpy(&word, data + 8 * i, 8);
        word += state;
        total += word ^ (word >> 29);
    }
    return total;
}

uint64_t fingerprint(const void *data, size_t bytes)
{
    uint64_t rest = 0;
    memcpy(&rest, (const char *)data + bytes - bytes % 8, bytes % 8);
    return sum_of_words(data, bytes / 8) + rest;
}
