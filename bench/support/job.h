/* This launch's orders, from the command line, and this rank's place in it. */
#ifndef JOB_H
#define JOB_H

#include "common/spec.h"

typedef enum { PAGES_AUTO, PAGES_HUGE, PAGES_NORMAL } Pages;

typedef struct {
    const Spec *spec;          /* probe=NAME */
    Config config;             /* nodes=N ppn=N, and param=KEY=VALUE for each parameter */
    const char *const *params; /* each KEY=VALUE as it was given, NULL-ended */
    const char *points;        /* points=X,Y,... */
    const char *records;       /* records=PATH; without it they go to standard output */
    const char *scratch;       /* scratch=FOLDER for data files */
    const char *token;         /* token=WORD names what this launch leaves on a node */
    Pages pages;               /* pages=auto, huge or normal */
    uint64_t repeated;         /* repeated=N: the first N points are run again and again */
    uint64_t samples;          /* samples=N for each point, whatever it costs */
    bool timed;                /* timed=1: sample until the median is known */
    bool crowded;              /* crowded=1: ranks outnumber cores, so yield while waiting */
    bool remote;               /* remote=1: the driver reads the records from another node */

    bool rdma; /* rdma=1: count the queue pairs after each point */

    int rank, ranks;
} Job;

extern Job job;

/* Also acts on set=KEY=VALUE and unset=KEY, by starting the program again with them in force:
 * the loader and some libraries read the environment before main(). */
void job_parse(int argc, char **argv);

/* Acts on cpus=N,N,..., which keeps launches that share a machine off each other's cores. */
void job_apply_cpus(void);
/* Acts on rlimit=NAME=VALUE. */
void job_apply_rlimits(void);
/* The rlimit= value for descriptors, or 0. */
uint64_t job_descriptor_limit(void);

/* The rank that the launcher's variables announce before MPI_Init; 0 where none does. */
int job_announced_rank(void);

#endif
