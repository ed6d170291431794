#include "renderer/gdshader/includes.h"

#include <string.h>

static void **by_path(struct compiler *compiler, const char *path) {
    const char *plain =
        compiler_need(compiler, path_normalised(&compiler->arena, path_after_scheme(path)));
    return compiler_entry(compiler, FORMAT(compiler, "path %s", plain));
}

static void **by_file_name(struct compiler *compiler, const char *path) {
    return compiler_entry(compiler, FORMAT(compiler, "file %s", path_base_name(path)));
}

/* One file may be given under several spellings of its path, and is still included once. */
static bool same_text(const struct include *include, const struct gdshader_file *file) {
    struct bytes text = include->file->text;
    return text.size == file->text.size &&
           (text.size == 0 || memcmp(text.data, file->text.data, text.size) == 0);
}

void includes_index(struct compiler *compiler, const struct gdshader_input *input) {
    for (size_t i = 0; i < input->include_count; i++) {
        const struct gdshader_file *file = &input->includes[i];
        void **named = by_file_name(compiler, file->path);
        if (!*named || !same_text(*named, file)) {
            struct include *include = NEW(compiler, struct include);
            *include = (struct include){.file = file, .namesake = *named};
            *named = include;
        }
        *by_path(compiler, file->path) = *named;
    }
}

static struct include *find_in_files(struct compiler *compiler, struct files *files,
                                     const char *path, struct place at) {
    struct error ignored;
    const struct file *file = files ? files_find(files, at.source->path, path, &ignored) : NULL;
    if (!file)
        reject(compiler, at,
               "\"%.160s\" is not among the job's includes or files; add its source there", path);
    void **entry = compiler_entry(compiler, FORMAT(compiler, "found %s", file->path));
    if (!*entry) {
        struct gdshader_file *source = NEW(compiler, struct gdshader_file);
        *source = (struct gdshader_file){file->path, file->bytes};
        struct include *include = NEW(compiler, struct include);
        include->file = source;
        *entry = include;
    }
    return *entry;
}

struct include *includes_find(struct compiler *compiler, struct files *files, const char *path,
                              struct place at) {
    struct include *found = NULL;
    if (path_after_scheme(path) == path) {
        const char *from = at.source->path;
        int folder = (int)(path_base_name(from) - from);
        found = *by_path(compiler, FORMAT(compiler, "%.*s%s", folder, from, path));
    }
    if (!found)
        found = *by_path(compiler, path);
    if (found)
        return found;
    found = *by_file_name(compiler, path);
    if (!found)
        return find_in_files(compiler, files, path, at);
    if (found->namesake)
        reject(compiler, at,
               "\"%.100s\" could be \"%.100s\" or \"%.100s\"; give shader_path, or name the "
               "include as it is written here",
               path, found->namesake->file->path, found->file->path);
    return found;
}
