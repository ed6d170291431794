#include "server/machine.h"

#include "server/file.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { PROC_FILE_LIMIT = 1 << 16 };

/* A cgroup's folder is /sys/fs/cgroup, then `mount`, then the group's path. */
struct hierarchy {
    const char *mount;
    const char *label; /* what comes before our group's path in /proc/self/cgroup */
};

static const struct hierarchy unified = {"", "0::"}, legacy_memory = {"/memory", ":memory:"};

/* Gives INFINITY for a group that sets no limit. */
typedef double limit_reader(const char *group);

static double read_number(const char *group, const char *name, int index) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "/sys/fs/cgroup%s/%s", group, name);
    return file_number(path, index);
}

/* The limit of every group above ours binds too. */
static double least_limit(struct hierarchy hierarchy, limit_reader *read_limit) {
    struct buffer groups = {.limit = PROC_FILE_LIMIT};
    struct error ignored;
    char group[PATH_MAX] = "";
    const char *line = file_read("/proc/self/cgroup", &groups, &ignored)
                           ? strstr(buffer_text(&groups), hierarchy.label)
                           : NULL;
    if (line) {
        const char *path = line + strlen(hierarchy.label);
        snprintf(group, sizeof group, "%s%.*s", hierarchy.mount, (int)strcspn(path, "\n"), path);
    }
    buffer_release(&groups);
    double least = INFINITY;
    for (char *end = strchr(group, 0); end; end = strrchr(group, '/')) {
        *end = 0;
        least = fmin(least, read_limit(group));
    }
    return least;
}

static double cores_of(double quota, double period) {
    return quota > 0 && period > 0 ? ceil(quota / period) : INFINITY;
}

static double read_cores(const char *group) {
    return cores_of(read_number(group, "cpu.max", 0), read_number(group, "cpu.max", 1));
}

int machine_cores(void) {
    cpu_set_t set;
    double cores = sched_getaffinity(0, sizeof set, &set) == 0
                       ? CPU_COUNT(&set)
                       : (double)sysconf(_SC_NPROCESSORS_ONLN);
    double legacy_quota = cores_of(read_number("/cpu", "cpu.cfs_quota_us", 0),
                                   read_number("/cpu", "cpu.cfs_period_us", 0));
    return (int)fmax(1, fmin(cores, fmin(least_limit(unified, read_cores), legacy_quota)));
}

static double read_memory(const char *group) {
    double bytes =
        fmax(read_number(group, "memory.max", 0), read_number(group, "memory.limit_in_bytes", 0));
    return bytes > 0 ? bytes : INFINITY;
}

int64_t machine_memory(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * getpagesize();
    return (int64_t)fmin(
        bytes, fmin(least_limit(unified, read_memory), least_limit(legacy_memory, read_memory)));
}
