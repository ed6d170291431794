#include "renderer/files/files.h"
#include "renderer/files/zip_tree.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct limits limits = limits_defaults();
    limits.unpacked_bytes = 1 << 20;
    struct file zip = {"files", {data, size}};
    struct error err = {0};
    struct files *files = files_create(&limits);
    struct file_tree *tree = zip_tree_create(&zip, &limits);
    if (!files || !files_add(files, tree, &err))
        abort();
    expect_reason(files_find(files, "", "uid://a", &err), &err);
    for (const struct tree_entry *entry = tree->listed; entry; entry = entry->next) {
        const struct file *file = files_search(files, "res://art/b.obj", entry->path);
        if (file &&
            (path_climbs(path_after_scheme(file->path)) || file->bytes.data[file->bytes.size]))
            abort();
    }
    expect_reason(files_open_zip(files, &zip, (const char *[]){".obj", NULL}, &err), &err);
    files_destroy(files);
    return 0;
}
