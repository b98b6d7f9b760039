#include "support/surroundings.h"

#include "common/leftovers.h"
#include "common/node.h"
#include "support/body.h"
#include "support/cores.h"
#include "support/records.h"
#include "support/verbs.h"

#include <dlfcn.h>
#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#define KILL_ROUNDS 100
#define KILL_ROUND_MICROSECONDS 100000

void print_library(void)
{
    Dl_info library = {0};
    dladdr(dlsym(RTLD_NEXT, "PMPI_Init"), &library);
    static char version[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    MPI_Get_library_version(version, &length);
    printf("%s\n%s\n", library.dli_fname ? library.dli_fname : "", version);
}

/* A rank's command line is "PROGRAM run token=TOKEN-LAUNCH ...". */
static bool is_our_rank(const char *cmdline_path)
{
    char words[PATH_MAX + 256] = "", wanted[160];
    FILE *file = fopen(cmdline_path, "re");
    if (!file)
        return false;
    size_t length = fread(words, 1, sizeof words - 1, file), program = strlen(words);
    fclose(file);
    size_t size = (size_t)snprintf(wanted, sizeof wanted, "%crun%ctoken=%s", 0, 0, job.token);
    return length >= program + size && memcmp(words + program, wanted, size) == 0;
}

static int kill_our_ranks(void)
{
    glob_t processes = {0};
    glob("/proc/[0-9]*/cmdline", GLOB_NOSORT, NULL, &processes);
    int found = 0;
    for (size_t i = 0; i < processes.gl_pathc; i++)
        if (is_our_rank(processes.gl_pathv[i]))
            found += !kill((pid_t)strtol(processes.gl_pathv[i] + 6, NULL, 10), SIGKILL);
    globfree(&processes);
    return found;
}

static void describe_limit(char *text, size_t size, int resource)
{
    struct rlimit limit;
    getrlimit(resource, &limit);
    if (limit.rlim_cur == RLIM_INFINITY)
        snprintf(text, size, "unlimited");
    else
        snprintf(text, size, "%ju", (uintmax_t)limit.rlim_cur);
}

void survey_node(void)
{
    int unkillable = job.token ? kill_our_ranks() : 0;
    for (int round = 0; unkillable && round < KILL_ROUNDS; round++) {
        usleep(KILL_ROUND_MICROSECONDS);
        unkillable = kill_our_ranks();
    }
    bool oom_killed = job.token && leftovers_remove(job.token);
    struct utsname system;
    uname(&system);
    printf(SURVEY_WORD " host=%s cores=%" PRIu64 " memory=%" PRIu64
                       " oom_killed=%d unkillable=%d scratch=%d rdma=%d queue_pair_cap=%" PRIu64
                       "\n",
           system.nodename, cores_of_job(), node_available_memory(), oom_killed, unkillable,
           access(job.scratch, W_OK) == 0, verbs_present(), verbs_queue_pair_cap());
}

static int compare_hosts(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(uint64_t));
}

void check_placement(void)
{
    struct utsname system;
    uname(&system);
    uint64_t host = 0;
    for (const char *at = system.nodename; *at; at++)
        host = seed_with(host, (uint64_t)*at);
    size_t ranks = (size_t)job.ranks;
    uint64_t *hosts = table_renew(NULL, job.rank == 0 ? ranks : 1, sizeof *hosts);
    CHECK(PMPI_Gather(&host, 1, MPI_UINT64_T, hosts, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD));
    if (job.rank == 0) {
        size_t misplaced = 0;
        for (size_t rank = ranks; rank-- > 0;)
            misplaced = hosts[rank] != hosts[rank - rank % job.config.ppn] ? rank : misplaced;
        qsort(hosts, ranks, sizeof *hosts, compare_hosts);
        uint64_t nodes = 0, fullest = 0;
        for (size_t first = 0, end = 0; first < ranks; first = end, nodes++) {
            while (end < ranks && hosts[end] == hosts[first])
                end++;
            fullest = larger(fullest, end - first);
        }
        if (nodes != job.config.nodes || fullest != job.config.ppn)
            give_up(KIND_MISLAUNCHED,
                    "the launcher placed the ranks on %" PRIu64 " node(s), up to %" PRIu64
                    " on each, not on %" PRIu64 " with %" PRIu64 " each",
                    nodes, fullest, job.config.nodes, job.config.ppn);
        /* The probes take the rank ppn further on to be on the next node. */
        if (misplaced)
            give_up(KIND_MISLAUNCHED,
                    "the launcher did not fill one node after the other: rank %zu is not on the "
                    "node of rank %zu. Ask it for block order with --launcher-arg",
                    misplaced, misplaced - misplaced % job.config.ppn);
    }
    free(hosts);
}

/* No MPI call names the transport, but the plug-ins and devices in use are mapped. */
static void record_transports(void)
{
    static const char *const signs[] = {
        "/dev/infiniband/", "/dev/cxi", "/dev/hfi1", "/dev/xpmem", "/dev/knem", "mca_pml_",
        "mca_btl_",         "mca_mtl_", "libucp",    "libfabric",  "-fi.so",
    };
    char found[1024] = "", line[PATH_MAX];
    FILE *maps = fopen("/proc/self/maps", "re");
    while (maps && fgets(line, sizeof line, maps)) {
        for (size_t i = 0; i < COUNT_OF(signs); i++) {
            if (!strstr(line, signs[i]))
                continue;
            char *name = strrchr(line, '/');
            name = name ? name + 1 : line;
            name[strcspn(name, ". \n")] = '\0';
            if (!strstr(found, name))
                snprintf(found + strlen(found), sizeof found - strlen(found), " %.40s", name);
            break;
        }
    }
    if (maps)
        fclose(maps);
    record("fact transports%s", found);
}

void record_facts(void)
{
    if (job.rank != 0)
        return;
    char files[24], locked[24], address_space[24];
    describe_limit(files, sizeof files, RLIMIT_NOFILE);
    describe_limit(locked, sizeof locked, RLIMIT_MEMLOCK);
    describe_limit(address_space, sizeof address_space, RLIMIT_AS);
    record("fact nofile %s", files);
    record("fact memlock %s", locked);
    record("fact as %s", address_space);
    record("fact max_map_count %" PRIu64, proc_number("/proc/sys/vm/max_map_count", ""));
    record("fact binding rank 0 may use %" PRIu64 " of %ld CPUs", node_usable_cores(),
           sysconf(_SC_NPROCESSORS_ONLN));
    struct utsname system;
    uname(&system);
    record("fact kernel %s %s", system.release, system.machine);
    record_transports();
}
