/* Steps in time that the size does not explain. */
#pragma once

#include "journal/run.h"

typedef struct {
    guint64 before, after; /* neighbouring values of the axis */
    double before_seconds, after_seconds;
} Cliff;

/* The series' steepest, or one with before = 0. */
Cliff series_cliff(const Series *series);
