/* A geometry as MPI datatypes. Both return a committed type that the caller frees. */
#ifndef TYPES_H
#define TYPES_H

#include "geometry.h"
#include "support/body.h"

MPI_Datatype file_type(const Geometry *geometry, MPI_Datatype etype);
/* `origin` is added to every displacement: the buffer's address, for use with MPI_BOTTOM. */
MPI_Datatype memory_type(const Geometry *geometry, MPI_Datatype etype, MPI_Aint origin);

#endif
