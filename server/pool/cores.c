#include "server/pool/cores.h"

#include "server/cli/file.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { PROC_FILE_LIMIT = 1 << 16 };

static double read_number(const char *group, const char *name, int index) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "/sys/fs/cgroup%s/%s", group, name);
    return file_number(path, index);
}

static double cores_of(double quota, double period) {
    return quota > 0 && period > 0 ? ceil(quota / period) : INFINITY;
}

/* Under cgroup v2, the quota of every group above ours binds too. */
static double unified_quota(void) {
    struct buffer groups = {.limit = PROC_FILE_LIMIT};
    struct error ignored;
    double cores = INFINITY;
    char *line = file_read("/proc/self/cgroup", &groups, &ignored)
                     ? strstr(buffer_text(&groups), "0::/")
                     : NULL;
    if (line) {
        char *group = line + strlen("0::");
        for (char *end = strchrnul(group, '\n'); end; end = strrchr(group, '/')) {
            *end = 0;
            cores = fmin(cores, cores_of(read_number(group, "cpu.max", 0),
                                         read_number(group, "cpu.max", 1)));
        }
    }
    buffer_release(&groups);
    return cores;
}

int cores_usable(void) {
    cpu_set_t set;
    double cores = sched_getaffinity(0, sizeof set, &set) == 0
                       ? CPU_COUNT(&set)
                       : (double)sysconf(_SC_NPROCESSORS_ONLN);
    double legacy_quota = cores_of(read_number("/cpu", "cpu.cfs_quota_us", 0),
                                   read_number("/cpu", "cpu.cfs_period_us", 0));
    return (int)fmax(1, fmin(cores, fmin(unified_quota(), legacy_quota)));
}
