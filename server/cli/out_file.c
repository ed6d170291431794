#include "server/cli/out_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The draft's path, or empty. Global for the signal handler's sake. */
static char draft[PATH_MAX + 32];

static void remove_draft_and_die(int number) {
    unlink(draft);
    signal(number, SIG_DFL);
    raise(number);
}

static bool cannot_write(const struct out_file *file, struct error *err) {
    return fail(err, ERR_BAD_FILE, "cannot write %s: %s", file->path, strerror(errno));
}

/* Beside the file, since a rename cannot cross file systems. */
static FILE *open_draft(const char *path, const struct stat *existing) {
    static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    const char *name = basename(path);
    snprintf(draft, sizeof draft, "%.*s.inkshade-%08x", (int)(name - path), path, arc4random());
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        if (signal(fatal_signals[i], remove_draft_and_die) == SIG_IGN)
            signal(fatal_signals[i], SIG_IGN);
    FILE *stream = fopen(draft, "wbxe");
    if (!stream)
        draft[0] = 0;
    else if (existing)
        fchmod(fileno(stream), existing->st_mode & ACCESSPERMS);
    return stream;
}

bool out_file_open(struct out_file *file, const char *path, bool is_text, struct error *err) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    snprintf(file->path, sizeof file->path, "%s", path);
    if (strcmp(path, "-") == 0) {
        if (!is_text && isatty(STDOUT_FILENO))
            return fail(err, ERR_BAD_VALUE,
                        "standard output is a terminal; pipe it, or name a file");
        file->stream = stdout;
    } else if (exists && !S_ISREG(status.st_mode)) {
        file->stream = fopen(path, "wbe");
    } else if (!exists || realpath(path, file->path)) {
        file->stream = open_draft(file->path, exists ? &status : NULL);
    }
    return file->stream || cannot_write(file, err);
}

bool out_file_write(struct out_file *file, struct bytes bytes, struct error *err) {
    return !bytes.size || fwrite(bytes.data, bytes.size, 1, file->stream) == 1 ||
           cannot_write(file, err);
}

bool out_file_commit(struct out_file *file, struct error *err) {
    bool closed = fclose(file->stream) == 0;
    file->stream = NULL;
    if (!closed || (draft[0] && rename(draft, file->path) != 0))
        return cannot_write(file, err);
    draft[0] = 0;
    return true;
}

void out_file_release(struct out_file *file) {
    if (file->stream)
        fclose(file->stream);
    if (draft[0])
        unlink(draft);
    file->stream = NULL;
    draft[0] = 0;
}
