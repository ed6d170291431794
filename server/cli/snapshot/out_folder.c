#include "server/cli/snapshot/out_folder.h"

#include "renderer/files/path.h"
#include "server/cli/out_file.h"
#include "server/cli/snapshot/page.h"
#include "server/cli/snapshot/walk.h"
#include "server/file.h"

#include <errno.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DIGEST_BYTES = 16, DIGITS = 2 * DIGEST_BYTES, LINE_SIZE = DIGITS + 1 };

static const char record_name[] = ".inkshade-snapshot", page_name[] = "index.html";

static void make_line(const char *name, struct bytes content, char line[LINE_SIZE]) {
    struct sha256_ctx hash;
    uint8_t digest[DIGEST_BYTES];
    sha256_init(&hash);
    sha256_update(&hash, strlen(name) + 1, (const uint8_t *)name);
    sha256_update(&hash, content.size, content.data);
    sha256_digest(&hash, sizeof digest, digest);
    base16_encode_update(line, sizeof digest, digest);
    line[DIGITS] = '\n';
}

static bool has_line(const struct buffer *lines, const char *line) {
    return memmem(buffer_text(lines), lines->size, line, DIGITS);
}

static int compare_lines(const void *a, const void *b) {
    return memcmp(a, b, LINE_SIZE);
}

/* The path of `name` in the folder. Makes the folders that lead to it. */
static bool make_path(const struct out_folder *folder, const char *name, char file[PATH_MAX],
                      struct error *err) {
    if (snprintf(file, PATH_MAX, "%s/%s", folder->path, name) >= PATH_MAX)
        return fail(err, ERR_BAD_FILE, "cannot write %s: %s", name, strerror(ENAMETOOLONG));
    for (char *slash = strchr(file + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        if (mkdir(file, ACCESSPERMS) != 0 && errno != EEXIST)
            return fail(err, ERR_BAD_FILE, "cannot make the folder %s: %s", file, strerror(errno));
        *slash = '/';
    }
    return true;
}

static bool write_file(const struct out_folder *folder, const char *name, struct bytes content,
                       struct error *err) {
    char path[PATH_MAX];
    struct out_file file = {0};
    bool ok = make_path(folder, name, path, err) && out_file_open(&file, path, false, err) &&
              out_file_write(&file, content, err) && out_file_commit(&file, err);
    out_file_release(&file);
    return ok;
}

static bool check_page(const char *file, struct error *err) {
    struct buffer page = {0};
    bool ok =
        access(file, F_OK) != 0 ||
        (file_read(file, &page, err) &&
         (strstr(buffer_text(&page), PAGE_MARK) ||
          fail(err, ERR_BAD_FILE,
               "%s is not a snapshot's page, and would be lost; give -o another folder", file)));
    buffer_release(&page);
    return ok;
}

bool out_folder_open(struct out_folder *folder, const char *path, struct error *err) {
    char file[PATH_MAX];
    *folder = (struct out_folder){path, PTHREAD_MUTEX_INITIALIZER};
    if (!make_path(folder, page_name, file, err) || !check_page(file, err) ||
        !make_path(folder, record_name, file, err))
        return false;
    folder->record = fopen(file, "ae");
    if (!folder->record)
        return fail(err, ERR_BAD_FILE, "cannot write in %s: %s", path, strerror(errno));
    return file_read(file, &folder->earlier, err);
}

bool out_folder_add(struct out_folder *folder, const char *path, const char *suffix,
                    struct bytes picture, struct error *err) {
    char name[PATH_MAX], line[LINE_SIZE];
    snprintf(name, sizeof name, "%s%s", path, suffix);
    make_line(name, picture, line);
    pthread_mutex_lock(&folder->lock);
    fwrite(line, sizeof line, 1, folder->record);
    fflush(folder->record);
    bool ok = write_file(folder, name, picture, err) &&
              (buffer_append(&folder->written, line, sizeof line) || fail_memory(err));
    pthread_mutex_unlock(&folder->lock);
    return ok;
}

/* And the folders of `name` that this leaves empty. */
static bool remove_file(const char *file, const char *name, struct error *err) {
    char path[PATH_MAX];
    if (unlink(file) != 0)
        return fail(err, ERR_BAD_FILE, "cannot remove %s: %s", file, strerror(errno));
    snprintf(path, sizeof path, "%s", file);
    for (char *slash; (slash = strrchr(path + strlen(file) - strlen(name), '/'));) {
        *slash = 0;
        rmdir(path);
    }
    return true;
}

static bool remove_if_stale(void *context, const char *file, const char *name, struct error *err) {
    const struct out_folder *folder = context;
    struct buffer picture = {0};
    struct error ignored;
    char line[LINE_SIZE];
    bool is_read = path_has_extension(name, ".png") && file_read(file, &picture, &ignored);
    if (is_read)
        make_line(name, (struct bytes){(const uint8_t *)buffer_text(&picture), picture.size}, line);
    buffer_release(&picture);
    return !is_read || has_line(&folder->written, line) || !has_line(&folder->earlier, line) ||
           remove_file(file, name, err);
}

bool out_folder_finish(struct out_folder *folder, struct bytes page, struct error *err) {
    if (folder->written.size)
        qsort(folder->written.data, folder->written.size / LINE_SIZE, LINE_SIZE, compare_lines);
    return write_file(folder, page_name, page, err) &&
           (!folder->earlier.size ||
            walk_files(&(struct walk){folder->path}, remove_if_stale, folder, err)) &&
           write_file(folder, record_name, buffer_bytes(&folder->written), err);
}

void out_folder_release(struct out_folder *folder) {
    if (folder->record)
        fclose(folder->record);
    buffer_release(&folder->earlier);
    buffer_release(&folder->written);
}
