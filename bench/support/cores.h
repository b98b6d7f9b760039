#ifndef CORES_H
#define CORES_H

#include <stdint.h>

/* The cores of this node that the job may use; hardware threads do not count. It undoes the
 * launcher's binding of this process, so it is for a survey and not for a rank. */
uint64_t cores_of_job(void);

#endif
