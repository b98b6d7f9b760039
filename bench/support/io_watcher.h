/* Signs of life from inside one long MPI-IO call. */
#ifndef IO_WATCHER_H
#define IO_WATCHER_H

/* From now on, file I/O by this rank touches the records file. It starts a thread that makes no
 * MPI call, which needs MPI_THREAD_FUNNELED. */
void io_watcher_start(void);

#endif
