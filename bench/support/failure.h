/* Every way in which a rank ends badly. The launch's first failure is kept: the others are
 * usually its consequences. */
#ifndef FAILURE_H
#define FAILURE_H

#include "common/protocol.h"

/* Reports signals and early exits. Call it again after MPI_Init, which installs its own. */
void failures_watch(void);
void failures_expect_exit(void);

_Noreturn void fail(Outcome outcome, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* An ending that says nothing about the library's limits; `kind` is one of the KIND_ words. */
_Noreturn void give_up(const char *kind, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
