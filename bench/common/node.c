#include "common/node.h"

#include "common/spec.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t proc_number(const char *path, const char *key)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    uint64_t value = 0;
    char line[256];
    while (value == 0 && fgets(line, sizeof line, file))
        if (strncmp(line, key, strlen(key)) == 0)
            value = strtoull(line + strlen(key), NULL, 10);
    fclose(file);
    return value;
}

/* A limit may be set on any ancestor: Slurm sets it on the job, not on the task. */
static uint64_t tightest_limit(const char *mount, char *group, const char *file)
{
    uint64_t tightest = UINT64_MAX;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char path[PATH_MAX + 64];
        snprintf(path, sizeof path, "%s%s/%s", mount, group, file);
        uint64_t limit = proc_number(path, "");
        if (limit != 0)
            tightest = smaller(tightest, limit);
    }
    return tightest;
}

uint64_t node_available_memory(void)
{
    uint64_t available = proc_number("/proc/meminfo", "MemAvailable:") * KIB;
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return available;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, groups)) {
        line[strcspn(line, "\n")] = '\0';
        char *version1 = strstr(line, ":memory:");
        if (version1)
            available = smaller(available, tightest_limit("/sys/fs/cgroup/memory", version1 + 8,
                                                          "memory.limit_in_bytes"));
        else if (strncmp(line, "0::", 3) == 0)
            available =
                smaller(available, tightest_limit("/sys/fs/cgroup", line + 3, "memory.max"));
    }
    fclose(groups);
    return available;
}

uint64_t node_oom_kills(void)
{
    return proc_number("/proc/vmstat", "oom_kill ");
}

uint64_t node_usable_cores(void)
{
    cpu_set_t sets[CPU_SETS];
    if (sched_getaffinity(0, sizeof sets, sets) != 0)
        return 1;
    return (uint64_t)CPU_COUNT_S(sizeof sets, sets);
}
