#include "server/cli/local_project.h"

#include "server/cli/local_parts.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *local_folder_of(struct arena *arena, const char *file) {
    char folder[PATH_MAX];
    const char *beside = local_path_beside(arena, file, ".");
    if (!beside || !realpath(beside, folder))
        return NULL;
    return arena_printf(arena, "%s%s", folder, folder[1] ? "/" : "");
}

const char *local_project_above(struct arena *arena, const char *folder) {
    for (const char *end = strrchr(folder, '/'); end; end = memrchr(folder, '/', end - folder)) {
        int length = (int)(end - folder) + 1;
        const char *settings = arena_printf(arena, "%.*sproject.godot", length, folder);
        if (settings && access(settings, F_OK) == 0)
            return arena_copy(arena, folder, length);
    }
    return NULL;
}

const char *local_name_in(struct arena *arena, const char *root, const char *file) {
    const char *folder = local_folder_of(arena, file);
    if (!folder)
        return NULL;
    size_t shared = 0;
    for (size_t i = 0; root[i] && root[i] == folder[i]; i++)
        shared = root[i] == '/' ? i + 1 : shared;
    const char *ups = "";
    for (const char *at = root + shared; ups && (at = strchr(at, '/')); at++)
        ups = arena_printf(arena, "%s../", ups);
    return ups ? arena_printf(arena, "res://%s%s%s", ups, folder + shared, basename(file)) : NULL;
}
