#include "server/pool/child.h"

#include "server/clock.h"
#include "server/log.h"
#include "server/pool/message.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SOCKET_BYTES = 1 << 20, MAX_RELAYED = 1 << 18 };

/* Cores are shared out among workers, not within one; and a disk cache would outlive a job. */
static const char *const fixed_variables[] = {"LP_NUM_THREADS=0", "MESA_SHADER_CACHE_DISABLE=true",
                                              "__GL_SHADER_DISK_CACHE=0"};

/* Those that find, choose or debug a driver. */
static const char *const passed_variables[] = {"LD_LIBRARY_PATH=",
                                               "LIBGL_DRIVERS_PATH=",
                                               "__EGL_VENDOR_LIBRARY_DIRS=",
                                               "__EGL_VENDOR_LIBRARY_FILENAMES=",
                                               "VK_DRIVER_FILES=",
                                               "VK_ICD_FILENAMES=",
                                               "MESA_LOADER_DRIVER_OVERRIDE=",
                                               "GALLIUM_DRIVER=",
                                               "LP_NATIVE_VECTOR_WIDTH=",
                                               "EGL_LOG_LEVEL=",
                                               "ASAN_OPTIONS=",
                                               "LSAN_OPTIONS=",
                                               "UBSAN_OPTIONS="};

enum { MAX_VARIABLES = COUNT_OF(fixed_variables) + 1 + COUNT_OF(passed_variables) };

static void choose_environment(const char **chosen, bool compiles_quickly) {
    for (size_t i = 0; i < COUNT_OF(fixed_variables); i++)
        *chosen++ = fixed_variables[i];
    if (compiles_quickly)
        *chosen++ = "GALLIVM_PERF=nopt";
    for (size_t i = 0; i < COUNT_OF(passed_variables); i++) {
        char **entry = environ;
        while (*entry && strncmp(*entry, passed_variables[i], strlen(passed_variables[i])) != 0)
            entry++;
        if (*entry)
            *chosen++ = *entry;
    }
}

/* Returns 0 or an errno. */
static int spawn(pid_t *pid, int socket, int output, bool compiles_quickly) {
    const char *environment[MAX_VARIABLES + 1] = {0};
    char *arguments[] = {program_invocation_name, "worker", NULL};
    choose_environment(environment, compiles_quickly);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, socket, WORKER_FD);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, WORKER_FD + 1);

    /* A terminal or systemd signals every process at once; the daemon decides when workers end. */
    posix_spawnattr_t attributes;
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTERM);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSID);

    int problem = posix_spawn(pid, "/proc/self/exe", &actions, &attributes, arguments,
                              (char *const *)environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

static void close_if_open(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

bool child_start(struct child *child, bool compiles_quickly, struct error *err) {
    int sockets[2] = {-1, -1}, output[2] = {-1, -1};
    pid_t pid = 0;
    bool connected = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 &&
                     pipe2(output, O_CLOEXEC) == 0;
    int problem = connected ? spawn(&pid, sockets[1], output[1], compiles_quickly) : errno;
    for (int i = 0; !problem && i < 2; i++)
        setsockopt(sockets[i], SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BYTES}, sizeof(int));
    close_if_open(&sockets[1]);
    close_if_open(&output[1]);
    if (problem) {
        close_if_open(&sockets[0]);
        close_if_open(&output[0]);
        return fail(err, ERR_INTERNAL, "cannot start a worker: %s", strerror(problem));
    }
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/statm", pid);
    *child = (struct child){pid, sockets[0], output[0], open(path, O_RDONLY | O_CLOEXEC)};
    if (child->statm >= 0)
        return true;
    error_set(err, ERR_INTERNAL, "cannot measure a worker in %s: %s", path, strerror(errno));
    child_stop(child, 0);
    return false;
}

struct child_memory child_measure(const struct child *child) {
    enum { RESIDENT = 1, DATA = 5, COLUMNS };
    char text[128] = "", *at = text;
    int64_t pages[COLUMNS] = {0};
    if (pread(child->statm, text, sizeof text - 1, 0) > 0)
        for (int i = 0; i < COLUMNS; i++)
            pages[i] = strtoll(at, &at, 10);
    return (struct child_memory){pages[RESIDENT] * getpagesize(), pages[DATA] * getpagesize()};
}

void child_relay(struct child *child) {
    char text[4096];
    ssize_t size = read(child->output, text, sizeof text);
    if (size <= 0) {
        close_if_open(&child->output);
    } else if (child->relayed < MAX_RELAYED) {
        child->relayed += size;
        log_message(LOG_WARNING, "worker %d wrote: %.*s", child->pid,
                    (int)size - (text[size - 1] == '\n'), text);
    }
}

/* Its output closes when it exits. */
static void relay_until(struct child *child, double moment) {
    while (child->output >= 0 && clock_now() < moment)
        if (poll(&(struct pollfd){child->output, POLLIN}, 1, clock_timeout(moment)) > 0)
            child_relay(child);
}

int child_stop(struct child *child, double patience) {
    int status = 0;
    close_if_open(&child->socket);
    relay_until(child, clock_now() + patience);
    kill(child->pid, SIGKILL);
    relay_until(child, clock_now() + 1);
    close_if_open(&child->output);
    close_if_open(&child->statm);
    TEMP_FAILURE_RETRY(waitpid(child->pid, &status, 0));
    return status;
}
