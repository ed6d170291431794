#include "server/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* -1 with errno. */
static int open_within(struct folder folder, const char *path, int flags) {
    int root = open(folder.path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (root < 0)
        return -1;
    struct open_how how = {flags | O_RDONLY | O_CLOEXEC,
                           .resolve = RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS};
    int fd = folder.is_sealed ? (int)syscall(SYS_openat2, root, path, &how, sizeof how)
                              : openat(root, path, (int)how.flags);
    int problem = errno;
    close(root);
    errno = problem;
    return fd;
}

bool folder_check(struct folder folder, struct error *err) {
    int fd = open_within(folder, ".", O_DIRECTORY);
    if (fd < 0)
        return fail(err, ERR_BAD_VALUE, "cannot open the folder %s: %s", folder.path,
                    errno == ENOSYS ? "that takes openat2(), from Linux 5.6" : strerror(errno));
    close(fd);
    return true;
}

/* A file can change twice within one tick of its file system's clock, and keep its times. */
static bool has_settled(struct timespec changed) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    double age =
        (double)(now.tv_sec - changed.tv_sec) + (double)(now.tv_nsec - changed.tv_nsec) / 1e9;
    return age > (changed.tv_nsec ? 0.05 : 2);
}

static void describe(const struct stat *status, struct folder_file *file) {
    const uint64_t facts[] = {status->st_dev,          status->st_ino,
                              status->st_size,         status->st_mtim.tv_sec,
                              status->st_mtim.tv_nsec, status->st_ctim.tv_sec,
                              status->st_ctim.tv_nsec};
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, sizeof facts, (const uint8_t *)facts);
    sha256_digest(&hash, DIGEST_SIZE, file->stamp);
    file->has_stamp = has_settled(status->st_ctim);
    file->size = status->st_size;
    file->problem = 0;
}

int folder_open(struct folder folder, const char *path, struct folder_file *file) {
    memset(file, 0, sizeof *file); /* its padding goes to a worker too */
    file->problem = ENOENT;
    if (folder.is_sealed && path_is_hidden(path))
        return -1;
    int fd = open_within(folder, path, O_NONBLOCK | O_NOCTTY);
    if (fd < 0) {
        bool is_absent = errno == ENOTDIR || errno == EXDEV || errno == ELOOP || errno == ENXIO ||
                         errno == ENAMETOOLONG;
        file->problem = is_absent ? ENOENT : errno;
        return -1;
    }
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(fd);
        return -1;
    }
    describe(&status, file);
    return fd;
}

struct walk {
    struct folder folder;
    int64_t entries_left;
    struct buffer queue; /* of folders, each with a slash and a NUL after it */
    struct buffer *paths;
};

static void visit(struct walk *walk, const char *path) {
    int fd = open_within(walk->folder, path, O_DIRECTORY);
    DIR *listing = fd < 0 ? NULL : fdopendir(fd);
    for (struct dirent *entry; listing && walk->entries_left > 0 && (entry = readdir(listing));) {
        struct stat status;
        if (entry->d_name[0] == '.')
            continue;
        walk->entries_left--;
        /* A link may be to a folder, as in a mounted ConfigMap. The count ends a ring of them. */
        bool is_plain = entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN;
        bool is_folder =
            is_plain ? entry->d_type == DT_DIR
                     : fstatat(fd, entry->d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
        buffer_printf(is_folder ? &walk->queue : walk->paths, "%s%s%s%c", path, entry->d_name,
                      is_folder ? "/" : "", '\0');
    }
    if (listing)
        closedir(listing);
    else if (fd >= 0)
        close(fd);
}

bool folder_list(struct folder folder, int64_t most, struct buffer *paths) {
    /* A downloaded model often lies in source/, with its images in a folder beside that. */
    static const char first[] = "./\0../textures/\0../Textures/";
    struct walk walk = {folder, most, .paths = paths};
    buffer_append(&walk.queue, first, folder.is_sealed ? sizeof "./" : sizeof first);
    for (size_t at = 0; at < walk.queue.size && walk.entries_left > 0;) {
        char path[PATH_MAX];
        at += 1 + (size_t)snprintf(path, sizeof path, "%s", buffer_text(&walk.queue) + at);
        visit(&walk, path);
    }
    bool ok = !walk.queue.failed && !paths->failed;
    buffer_release(&walk.queue);
    return ok;
}
