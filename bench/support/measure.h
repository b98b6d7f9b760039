/* Runs one point of a body: synchronisation, timing, repetition and its records. */
#ifndef MEASURE_H
#define MEASURE_H

#include "support/body.h"

typedef struct {
    const Body *body;
    bool accumulates;
    double init_seconds;
    void (*after_first_contact)(void);
} Bench;

void measure_point(const Bench *bench, uint64_t x, bool repeated);

#endif
