#include "server/worker/sandbox.h"

#include "renderer/image/rasterize_svg.h"
#include "server/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/landlock.h>
#include <sched.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* AddressSanitizer maps terabytes, and looks for leaks from a second process that reads /proc. */
#ifdef __SANITIZE_ADDRESS__
enum { SANITIZED = true };
#else
enum { SANITIZED = false };
#endif

enum { MAX_DESCRIPTORS = 1024 };
enum {
    READ = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    READ_WRITE = READ | LANDLOCK_ACCESS_FS_WRITE_FILE,
};

static const char driver_files[] =
    "{/usr/lib*,/usr/local/lib,/lib*,/usr/share/{glvnd,drirc.d},/etc/{ld.so.cache,glvnd,drirc},"
    "/sys/devices/system/cpu,/proc/cpuinfo}";
static const char gpu_files[] = "{/usr/share/{egl,libdrm,nvidia},/usr/local/nvidia,/etc/egl,/sys/"
                                "{bus,class,dev,devices,module},"
                                "/proc/{driver/nvidia,devices,modules,self}}";
/* Zink draws through Vulkan, whose loader finds its drivers by these. */
static const char vulkan_files[] = "{/usr/share,/usr/local/share,/etc,/etc/xdg}/vulkan";
static const char gpu_devices[] = "/dev/{dri,nvidia*}";
static const char sanitizer_files[] = "/proc/self{,/exe}";

static const char *const calls[] = {
    /* Memory; mprotect also makes the JIT's code executable. */
    "brk", "mmap", "munmap", "mremap", "mprotect", "madvise",
    /* The descriptors that it already has. */
    "read", "write", "writev", "recvfrom", "recvmsg", "sendmsg", "poll", "ppoll", "close",
    /* Threads, time and its own end. */
    "futex", "sched_yield", "sched_getaffinity", "getpid", "gettid", "getrandom", "sysinfo",
    "clock_gettime", "gettimeofday", "clock_nanosleep", "nanosleep", "restart_syscall",
    "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "exit", "exit_group", NULL};
static const char *const file_calls[] = {"open",       "openat",   "stat",       "fstat",
                                         "newfstatat", "lseek",    "pread64",    "getdents",
                                         "getdents64", "readlink", "readlinkat", NULL};
static const char *const gpu_calls[] = {
    "ioctl", "fcntl", "dup", "memfd_create", "ftruncate", "eventfd2", "getuid", "geteuid", NULL};
static const char *const sanitizer_calls[] = {"clone",   "ptrace", "wait4", "prctl",
                                              "getppid", "pipe2",  "fcntl", NULL};

static bool has_landlock;

/* Paths that this machine lacks are passed over. */
static void allow_paths(int ruleset, const char *pattern, uint64_t access) {
    glob_t found = {0};
    glob(pattern, GLOB_BRACE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct landlock_path_beneath_attr rule = {access, open(found.gl_pathv[i], O_PATH)};
        struct stat status;
        if (rule.parent_fd < 0)
            continue;
        if (fstat(rule.parent_fd, &status) == 0 && !S_ISDIR(status.st_mode))
            rule.allowed_access &= ~LANDLOCK_ACCESS_FS_READ_DIR;
        syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
        close(rule.parent_fd);
    }
    globfree(&found);
}

/* An operator may keep a driver in folders of their own, and name them in the environment. */
static void allow_named_paths(int ruleset) {
    static const char *const variables[] = {
        "LD_LIBRARY_PATH",           "LIBGL_DRIVERS_PATH",
        "__EGL_VENDOR_LIBRARY_DIRS", "__EGL_VENDOR_LIBRARY_FILENAMES",
        "VK_DRIVER_FILES",           "VK_ICD_FILENAMES"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        char *paths = value ? strdup(value) : NULL;
        for (char *rest = paths; rest;)
            allow_paths(ruleset, strsep(&rest, ":"), READ);
        free(paths);
    }
}

bool sandbox_limit_files(bool may_use_gpu) {
    long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    /* ABI 1 has 13 rights; 2 adds linking and 3 truncating. Devices' ioctls are left alone. */
    int rights = 12 + (int)CLAMPED(abi, 1, 3);
    struct landlock_ruleset_attr handled = {.handled_access_fs = (1U << rights) - 1};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0)
        return false;
    allow_paths(ruleset, driver_files, READ);
    allow_named_paths(ruleset);
    if (may_use_gpu) {
        allow_paths(ruleset, gpu_files, READ);
        allow_paths(ruleset, vulkan_files, READ);
        allow_paths(ruleset, gpu_devices, READ_WRITE);
    }
    if (SANITIZED)
        allow_paths(ruleset, sanitizer_files, READ);
    has_landlock = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                   syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
    close(ruleset);
    return has_landlock;
}

/* What already counts against RLIMIT_AS or RLIMIT_DATA. */
static int64_t bytes_taken(int resource) {
    enum { STATM_SIZE = 0, STATM_DATA = 5 };
    int column = resource == RLIMIT_AS ? STATM_SIZE : STATM_DATA;
    return (int64_t)file_number("/proc/self/statm", column) * getpagesize();
}

/* Never raises a limit that is already lower. */
static bool lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit.rlim_cur = limit.rlim_max = LESSER(limit.rlim_cur, most);
    return setrlimit(resource, &limit) == 0;
}

bool sandbox_limit_resources(int64_t memory, bool on_gpu, struct error *err) {
    /* A GPU's driver maps address space that is not memory of ours. */
    int resource = on_gpu ? RLIMIT_DATA : RLIMIT_AS;
    if (SANITIZED)
        memory += bytes_taken(resource);
    return (lower_limit(resource, memory) && lower_limit(RLIMIT_NOFILE, MAX_DESCRIPTORS) &&
            lower_limit(RLIMIT_CORE, 0)) ||
           fail(err, ERR_INTERNAL, "cannot limit a worker's resources: %s", strerror(errno));
}

static bool allow_calls(scmp_filter_ctx filter, const char *const *names) {
    for (; *names; names++)
        if (seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(*names), 0) != 0)
            return false;
    return true;
}

/* Threads, but no processes. A filter cannot read clone3's flags, so libc is sent to clone. */
static bool allow_threads(scmp_filter_ctx filter) {
    return allow_calls(filter, (const char *const[]){"set_robust_list", "rseq", NULL}) &&
           seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0) == 0 &&
           seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(clone), 1,
                            SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD)) == 0;
}

/* What dlopen() needs to load librsvg late, and LLVM on aarch64 to read /proc/cpuinfo as it
 * compiles. Landlock keeps it to those files. */
static bool allow_loading(scmp_filter_ctx filter) {
    return allow_calls(filter, (const char *const[]){"fstat", "pread64", NULL}) &&
           seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(openat), 1,
                            SCMP_A2_32(SCMP_CMP_EQ, O_RDONLY | O_CLOEXEC)) == 0 &&
           seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(newfstatat), 1,
                            SCMP_A3_32(SCMP_CMP_EQ, AT_EMPTY_PATH)) == 0;
}

bool sandbox_limit_calls(bool on_gpu) {
    if (!has_landlock)
        rasterize_svg_preload();
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    if (!filter)
        return false;
    bool ok = seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1) == 0 &&
              allow_calls(filter, calls) && allow_threads(filter) &&
              /* For abort(). */
              seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 1,
                               SCMP_A0(SCMP_CMP_EQ, getpid())) == 0;
    if (on_gpu || SANITIZED)
        ok = ok && allow_calls(filter, file_calls);
    else if (has_landlock)
        ok = ok && allow_loading(filter);
    if (on_gpu)
        ok = ok && allow_calls(filter, gpu_calls);
    if (SANITIZED)
        ok = ok && allow_calls(filter, sanitizer_calls);
    ok = ok && seccomp_load(filter) == 0;
    seccomp_release(filter);
    return ok;
}
