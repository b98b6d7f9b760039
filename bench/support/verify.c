#include "support/verify.h"

#include "support/failure.h"
#include "support/job.h"

#include <inttypes.h>
#include <string.h>

/* A multiple of every element's extent that stays in the first-level cache. */
#define CHUNK_BYTES (48 * 256)

static _Noreturn void wrong_byte(uint64_t index, unsigned found, unsigned expected,
                                 const char *what)
{
    fail(OUTCOME_WRONG, "rank %d: byte %" PRIu64 " of %s is 0x%02x, not 0x%02x%s", job.rank, index,
         what, found, expected, found == SPOILED ? " (it was never written)" : "");
}

void spoil(void *data, uint64_t bytes)
{
    memset(data, SPOILED, bytes);
}

void expect_spoiled(const void *data, uint64_t bytes, const char *what)
{
    const unsigned char *found = data;
    if (bytes == 0 || (found[0] == SPOILED && memcmp(found, found + 1, bytes - 1) == 0))
        return;
    uint64_t index = 0;
    while (found[index] == SPOILED)
        index++;
    wrong_byte(index, found[index], SPOILED, what);
}

void expect_pattern(const void *data, uint64_t bytes, uint64_t seed, uint64_t position,
                    const char *what)
{
    size_t index = pattern_mismatch(data, bytes, seed, position);
    if (index < bytes)
        wrong_byte(index, ((const unsigned char *)data)[index],
                   pattern_byte(seed, position + index), what);
}

void expect_equal(const void *data, const void *expected, uint64_t bytes, uint64_t index,
                  const char *what)
{
    if (memcmp(data, expected, bytes) == 0)
        return;
    const unsigned char *found = data, *wanted = expected;
    for (; *found == *wanted; found++, wanted++)
        index++;
    wrong_byte(index, *found, *wanted, what);
}

void spoil_gaps(void *data, const Element *element, uint64_t count)
{
    unsigned char *gap = (unsigned char *)data + element->gap_at;
    /* Four bytes at a time: a constant size compiles to one store. */
    for (uint64_t part = 0; part < element->extent - element->size; part += 4)
        for (uint64_t i = 0; i < count; i++)
            memset(gap + i * element->extent + part, SPOILED, 4);
}

void expect_generated(const void *data, const Element *element, uint64_t count, Generator *generate,
                      uint64_t seed, const char *what)
{
    _Alignas(64) unsigned char expected[CHUNK_BYTES];
    uint64_t total = count * element->extent;
    for (uint64_t at = 0; at < total; at += CHUNK_BYTES) {
        uint64_t bytes = smaller(CHUNK_BYTES, total - at);
        generate(expected, bytes, seed, at);
        spoil_gaps(expected, element, bytes / element->extent);
        expect_equal((const char *)data + at, expected, bytes, at, what);
    }
}

void expect_elements(const void *data, const Element *element, uint64_t count, uint64_t seed,
                     const char *what)
{
    if (element->size == element->extent)
        expect_pattern(data, count * element->size, seed, 0, what);
    else
        expect_generated(data, element, count, pattern_fill, seed, what);
}
