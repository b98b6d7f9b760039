/* The line of a Python program that a call through mpi4py or h5py comes from. */
#pragma once

#include <stdint.h>

typedef struct {
    char file[256]; /* "" where there is none, as while the interpreter ends */
    uint32_t number;
} PythonLine;

/* The innermost one outside installed packages; or the outermost, if all are within them. It takes
 * the interpreter's lock, which those packages give up around their calls. */
void python_line(PythonLine *line);
