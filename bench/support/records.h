/* Rank 0's account of the launch; common/protocol.h has the format. */
#ifndef RECORDS_H
#define RECORDS_H

#include "common/protocol.h"

#include <stdbool.h>

/* Before the limits are applied: the file's descriptor is moved out of their way. */
void records_open(void);
int records_descriptor(void);

/* One line; does nothing on other ranks. */
void record(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Makes the lines so far visible to a driver on another node. */
void records_flush(void);
/* A sign of life, at most a few times a second. It never waits for the file server, so it may
 * stand inside a timed call. */
void record_tick(void);

/* A call has moved the right data, but its status has a wrong count. The point still passes. */
extern bool point_miscounted;

/* Sets current_phase, and records it. */
void enter_phase(Phase phase);

double now(void);

#endif
