/* Prints, for one buffer size, the speed of filling and of verifying as shares of memcpy's. */
#include "common/median.h"
#include "support/pattern.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ROUNDS 5
#define BYTES_A_ROUND ((size_t)1 << 30)

enum { COPY, FILL, VERIFY, KINDS };

static double seconds_for(int kind, char *data, const char *source, size_t bytes)
{
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (size_t done = 0; done < BYTES_A_ROUND; done += bytes) {
        if (kind == COPY)
            memcpy(data, source, bytes);
        else if (kind == FILL)
            pattern_fill(data, bytes, 1, 0);
        else if (pattern_mismatch(data, bytes, 1, 0) != bytes)
            abort();
        __asm__ volatile("" ::: "memory");
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec);
}

int main(int argc, char **argv)
{
    size_t bytes = strtoull(argv[argc - 1], NULL, 10);
    char *data = aligned_alloc(4096, bytes), *source = aligned_alloc(4096, bytes);
    pattern_fill(source, bytes, 2, 0);
    pattern_fill(data, bytes, 2, 0);
    double seconds[KINDS][ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        for (int kind = 0; kind < KINDS; kind++)
            seconds[kind][round] = seconds_for(kind, data, source, bytes);
    double copy = median_of(seconds[COPY], ROUNDS).median;
    printf("%.2f %.2f\n", copy / median_of(seconds[FILL], ROUNDS).median,
           copy / median_of(seconds[VERIFY], ROUNDS).median);
    free(data);
    free(source);
    return 0;
}
