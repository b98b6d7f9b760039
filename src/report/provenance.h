/* The parts of a report that say how far to trust it. */
#pragma once

#include "output/document.h"
#include "report/material.h"

void untested_add_to(Document *document, const Outputs *outputs);
void provenance_add_to(Document *document, const Run *run);
/* A table of what is known about one MPI of a run. */
void mpi_facts_add_to(Document *document, const Run *run, const char *mpi);
