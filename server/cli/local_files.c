#include "server/cli/local_files.h"

#include "renderer/files/path.h"
#include "renderer/model/extensions.h"
#include "server/cli/local_project.h"

#include <string.h>
#include <sys/stat.h>

struct local_file {
    const char *field, *path;
    bool can_be_named;
    struct local_file *next;
};

const char *local_files_key_for(const char *path) {
    static const char *const keys[][2] = {{".tres", "material"},     {".res", "material"},
                                          {".material", "material"}, {".tscn", "scene"},
                                          {".scn", "scene"},         {".gdshader", "shader"},
                                          {".zip", "mesh"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (path_has_extension(path, keys[i][0]))
            return keys[i][1];
    for (size_t i = 0; model_extensions[i]; i++)
        if (path_has_extension(path, model_extensions[i]))
            return "mesh";
    return strstr(path, ".tscn::") || strstr(path, ".tres::") ? "material" : NULL;
}

static bool is_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static size_t length_before_id(const char *path) {
    const char *mark = strstr(path, "::");
    return mark ? (size_t)(mark - path) : strlen(path);
}

bool local_files_note(struct local_files *files, const char *field, const char *path,
                      struct error *err) {
    struct local_file *file = arena_alloc(&files->parts->arena, 1, sizeof *file);
    const char *outer = arena_copy(&files->parts->arena, path, length_before_id(path));
    if (!file || !outer)
        return fail_memory(err);
    bool names_others = local_files_key_for(path) || strcmp(field, "shader") == 0;
    *file = (struct local_file){field, path, names_others && is_regular(outer), files->list};
    files->list = file;
    return true;
}

bool local_files_have(const struct local_files *files, const char *field) {
    const struct local_file *file = files->list;
    while (file && strcmp(file->field, field) != 0)
        file = file->next;
    return file;
}

/* The project of a file that is named, or of the job; else the job's folder, or that file's. */
static const char *find_root(struct local_files *files) {
    struct arena *arena = &files->parts->arena;
    const char *home = NULL;
    for (const struct local_file *file = files->list; file; file = file->next) {
        const char *outer = arena_copy(arena, file->path, length_before_id(file->path));
        const char *folder = outer && file->can_be_named ? local_folder_of(arena, outer) : NULL;
        const char *project = folder ? local_project_above(arena, folder) : NULL;
        if (project)
            return project;
        home = folder ? folder : home;
    }
    if (!home || files->job_path || files->has_names)
        home = local_folder_of(arena, files->job_path);
    const char *project = home ? local_project_above(arena, home) : NULL;
    return project ? project : home;
}

bool local_files_add_name(struct local_files *files, const char *field, const char *path,
                          struct error *err) {
    struct arena *arena = &files->parts->arena;
    size_t length = length_before_id(path);
    const char *outer = arena_copy(arena, path, length);
    const char *name = outer ? local_name_in(arena, files->parts->request->folder, outer) : NULL;
    name = name ? arena_printf(arena, "%s%s", name, path + length) : NULL;
    return name ? local_parts_add_text(files->parts, field, name, err) : fail_memory(err);
}

bool local_files_add(struct local_files *files, struct error *err) {
    const char *root = find_root(files);
    files->parts->request->folder = root ? strdup(root) : NULL;
    if (root && !files->parts->request->folder)
        return fail_memory(err);
    for (const struct local_file *file = files->list; file; file = file->next) {
        bool is_named = file->can_be_named && root && !files->has_own_files;
        if (is_named ? !local_files_add_name(files, file->field, file->path, err)
                     : !local_parts_add_file(files->parts, file->field, file->path, err)) {
            error_locate(err, file->field);
            return false;
        }
    }
    return true;
}
