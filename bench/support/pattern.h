/* Test data: every byte is a function of a seed and its position, and has its top bit set, so
 * that it never equals a spoiled or a zero byte. Free of MPI. */
#ifndef PATTERN_H
#define PATTERN_H

#include <stddef.h>
#include <stdint.h>

#define SPOILED 0x5a

/* A new seed that depends on both arguments. */
uint64_t seed_with(uint64_t seed, uint64_t value);

unsigned char pattern_byte(uint64_t seed, uint64_t position);
/* `position` is that of data[0] in the pattern. */
void pattern_fill(void *data, size_t bytes, uint64_t seed, uint64_t position);
/* The index of the first byte that differs, or `bytes`. */
size_t pattern_mismatch(const void *data, size_t bytes, uint64_t seed, uint64_t position);

/* Changes with any one word of the data, and almost surely with any other change. */
uint64_t fingerprint(const void *data, size_t bytes);

#endif
