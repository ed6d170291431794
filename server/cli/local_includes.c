#include "server/cli/local_includes.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char scheme[] = "res://";
enum { SCHEME_SIZE = sizeof scheme - 1 };

struct search {
    struct local_parts *parts;
    const cJSON *given;
    char project[PATH_MAX + 16]; /* the path of project.godot, or empty */
};

/* Source code, with its name in the job and its place on disk. */
struct source {
    const char *text, *name, *file;
};

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool has_scheme(const char *path) {
    return strncmp(path, scheme, SCHEME_SIZE) == 0;
}

/* `folder` is absolute. Returns the length of the project's folder within it, or -1. */
static int find_project(struct search *search, const char *folder) {
    for (const char *end = strchr(folder, 0); end; end = memrchr(folder, '/', end - folder)) {
        snprintf(search->project, sizeof search->project, "%.*s/project.godot", (int)(end - folder),
                 folder);
        if (is_file(search->project))
            return (int)(end - folder);
    }
    search->project[0] = 0;
    return -1;
}

/* Takes "." and "folder/.." out of a path, in place, so that a file has one name. */
static void simplify(char *path) {
    char *start = path + (has_scheme(path) ? SCHEME_SIZE : path[0] == '/'), *out = start;
    char *floor = start;
    for (const char *at = start; *at;) {
        size_t size = strcspn(at, "/"), with_slash = size + (at[size] == '/');
        bool goes_up = size == 2 && strncmp(at, "..", 2) == 0;
        if (goes_up && out > floor) {
            char *slash = memrchr(floor, '/', out - 1 - floor);
            out = slash ? slash + 1 : floor;
        } else if (size > 1 || (size == 1 && *at != '.')) {
            out = (char *)memmove(out, at, with_slash) + with_slash;
            floor = goes_up ? out : floor;
        }
        at += with_slash;
    }
    *out = 0;
}

static bool add_includes_of(struct search *search, struct source source, struct error *err);

static bool add_include(struct search *search, struct source includer, const char *written,
                        struct error *err) {
    struct arena *arena = &search->parts->arena;
    bool from_root = has_scheme(written);
    if (from_root && !search->project[0])
        return true;
    const char *file = from_root ? local_path_beside(arena, search->project, written + SCHEME_SIZE)
                                 : local_path_beside(arena, includer.file, written);
    const char *name = from_root ? written : local_path_beside(arena, includer.name, written);
    char *part_name = name ? arena_printf(arena, "includes.%s", name) : NULL;
    if (!file || !part_name)
        return fail_memory(err);
    char *simple = part_name + strlen("includes.");
    simplify(simple);
    if (local_parts_find(search->parts, part_name) || !is_file(file) ||
        cJSON_GetObjectItemCaseSensitive(search->given, simple) ||
        cJSON_GetObjectItemCaseSensitive(search->given, written))
        return true;
    if (!local_parts_add_file(search->parts, part_name, file, err))
        return false;
    const char *text = buffer_text(&local_parts_find(search->parts, part_name)->data);
    return add_includes_of(search, (struct source){text, simple, file}, err);
}

/* This also meets directives that are commented or switched out, which does no harm. */
static bool add_includes_of(struct search *search, struct source source, struct error *err) {
    for (const char *at = source.text; (at = strchr(at, '#'));) {
        at += 1 + strspn(at + 1, " \t");
        if (strncmp(at, "include", strlen("include")) != 0)
            continue;
        at += strlen("include");
        at += strspn(at, " \t");
        if (*at != '"')
            continue;
        const char *written = arena_copy(&search->parts->arena, at + 1, strcspn(at + 1, "\"\n"));
        if (!(written ? add_include(search, source, written, err) : fail_memory(err)))
            return false;
    }
    return true;
}

bool local_includes_add(struct local_parts *parts, const struct local_shader *shader,
                        struct error *err) {
    struct search search = {.parts = parts, .given = shader->given_includes};
    struct source source = {shader->source, shader->given_path,
                            shader->file ? shader->file : shader->job_file};
    char folder[PATH_MAX];
    const char *beside = local_path_beside(&parts->arena, source.file, ".");
    int root_size = beside && realpath(beside, folder) ? find_project(&search, folder) : -1;
    if (!source.name && shader->file) {
        const char *within = root_size < 0 ? "" : folder + root_size + (folder[root_size] == '/');
        char *name = root_size < 0 ? arena_printf(&parts->arena, "%s", shader->file)
                                   : arena_printf(&parts->arena, "%s%s/%s", scheme, within,
                                                  basename(shader->file));
        if (!name)
            return fail_memory(err);
        simplify(name);
        source.name = name;
        if (!local_parts_add_text(parts, "shader_path", name, err))
            return false;
    }
    return add_includes_of(&search, source, err);
}
