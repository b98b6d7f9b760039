/* What the probe program can tell about where it runs. */
#ifndef SURROUNDINGS_H
#define SURROUNDINGS_H

/* Without MPI_Init: prints the library's file, then its version text. */
void print_library(void);
/* Without MPI_Init: clears away what the launch of that token has left on this node, and describes
 * it. */
void survey_node(void);

/* Collective: gives up unless every node holds the ranks that were asked for, in blocks. */
void check_placement(void);
/* Rank 0's binding, limits and transports. */
void record_facts(void);

#endif
