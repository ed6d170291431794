#include "server/worker/sandbox.h"
#include "tests/unit/test.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MEMORY = 1 << 30 };
enum confinement { FREE, ON_CPU, ON_GPU };
enum { SUCCEEDED, REFUSED, NOT_CONFINED };

static char secret[] = "/tmp/inkshade-secret-XXXXXX";

static bool opens_socket(void) {
    return socket(AF_INET, SOCK_STREAM, 0) >= 0;
}

static bool reads_file(void) {
    return open(secret, O_RDONLY) >= 0;
}

static bool writes_file(void) {
    return open(secret, O_WRONLY) >= 0;
}

/* With the flags and calls that LLVM uses. */
static bool reads_cpuinfo(void) {
    char byte = 0;
    return read(open("/proc/cpuinfo", O_RDONLY | O_CLOEXEC), &byte, 1) == 1;
}

static bool runs_program(void) {
    /* On success, the program's status stands for this process's. */
    return execl("/bin/true", "true", (char *)NULL) == 0;
}

static bool signals_parent(void) {
    return kill(getppid(), 0) == 0;
}

static bool maps(size_t size) {
    return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1,
                0) != MAP_FAILED;
}

static bool takes_much_memory(void) {
    return maps(2 * (size_t)MEMORY);
}

static bool takes_some_memory(void) {
    return maps(MEMORY / 16);
}

static bool confine(enum confinement how) {
    struct error err;
    return sandbox_limit_files(how == ON_GPU) &&
           sandbox_limit_resources(MEMORY, how == ON_GPU, &err) &&
           sandbox_limit_calls(how == ON_GPU);
}

static int outcome(bool (*act)(void), enum confinement how) {
    pid_t child = fork();
    if (child == 0)
        _exit(how != FREE && !confine(how) ? NOT_CONFINED : act() ? SUCCEEDED : REFUSED);
    int status = 0;
    ck_assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void expect_refused(bool (*act)(void)) {
    ck_assert_int_eq(outcome(act, FREE), SUCCEEDED);
    ck_assert_int_eq(outcome(act, ON_CPU), REFUSED);
    ck_assert_int_eq(outcome(act, ON_GPU), REFUSED);
}

TEST(a_confined_process_has_no_network) {
    expect_refused(opens_socket);
}

TEST(a_confined_process_starts_and_signals_no_other) {
    expect_refused(runs_program);
    expect_refused(signals_parent);
}

TEST(a_confined_process_has_capped_memory) {
    expect_refused(takes_much_memory);
    ck_assert_int_eq(outcome(takes_some_memory, ON_CPU), SUCCEEDED);
}

TEST(a_confined_process_opens_no_file_of_its_user) {
    close(mkstemp(secret));
    expect_refused(reads_file);
    expect_refused(writes_file);
    unlink(secret);
}

TEST(a_confined_process_reads_what_drivers_need) {
    ck_assert_int_eq(outcome(reads_cpuinfo, ON_CPU), SUCCEEDED);
    close(mkstemp(secret));
    setenv("VK_DRIVER_FILES", secret, 1);
    ck_assert_int_eq(outcome(reads_file, ON_GPU), SUCCEEDED);
    ck_assert_int_eq(outcome(writes_file, ON_GPU), REFUSED);
    unsetenv("VK_DRIVER_FILES");
    unlink(secret);
}
