/* Sharing cores with other ranks. */
#ifndef CROWDING_H
#define CROWDING_H

/* Before MPI_Init, which spins too. Does nothing unless the launch is crowded. */
void crowding_shorten_slices(void);
/* Takes the lowest priority for good. It may be called from a signal handler. */
void crowding_give_way(void);

#endif
