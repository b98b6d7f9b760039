/* The file as seen without MPI: written for a read to find, and read after a write. Byte i of the
 * data moved is byte i of the pattern. A failure here is the harness's, never a threshold. */
#ifndef POSIX_H
#define POSIX_H

#include "geometry.h"

#define DATA_FILE "mpilimits.data"

/* Spoils the start of the gap after each of this rank's blocks; `with_data` writes those too. */
void file_prepare(const Geometry *geometry, uint64_t seed, bool with_data);
/* Fails unless the blocks hold the pattern and the gaps are still spoiled. */
void file_verify(const Geometry *geometry, uint64_t seed);

#endif
