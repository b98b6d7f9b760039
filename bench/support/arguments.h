/* Reads the probe program's command line into `job`, and acts on it. */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

/* Also acts on set=KEY=VALUE and unset=KEY, by starting the program again with them in force:
 * the loader and some libraries read the environment before main(). */
void job_parse(int argc, char **argv);

/* Acts on cpus=N,N,..., which keeps launches that share a machine off each other's cores. */
void job_apply_cpus(void);
/* Acts on rlimit=NAME=VALUE. */
void job_apply_rlimits(void);

#endif
