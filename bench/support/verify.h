/* Checks that end the launch with the outcome `wrong`. `what` names the data in the message. */
#ifndef VERIFY_H
#define VERIFY_H

#include "common/spec.h"
#include "support/pattern.h"

void spoil(void *data, uint64_t bytes);
void expect_spoiled(const void *data, uint64_t bytes, const char *what);
void expect_pattern(const void *data, uint64_t bytes, uint64_t seed, uint64_t position,
                    const char *what);
/* `index` is that of data[0] in the whole. */
void expect_equal(const void *data, const void *expected, uint64_t bytes, uint64_t index,
                  const char *what);

/* Writes what `bytes` of memory should hold, from the element boundary `position` on. */
typedef void Generator(void *data, uint64_t bytes, uint64_t seed, uint64_t position);
/* Received elements: their data as generated, their gaps still spoiled. */
void expect_generated(const void *data, const Element *element, uint64_t count, Generator *generate,
                      uint64_t seed, const char *what);
void expect_elements(const void *data, const Element *element, uint64_t count, uint64_t seed,
                     const char *what);
void spoil_gaps(void *data, const Element *element, uint64_t count);

#endif
