#include "renderer/files/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

const char *path_base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

bool path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

const char *path_after_scheme(const char *path) {
    const char *end = path + strspn(path, "abcdefghijklmnopqrstuvwxyz0123456789");
    return end > path && strncmp(end, "://", 3) == 0 ? end + 3 : path;
}

bool path_is_hidden(const char *path) {
    while (path_climbs(path) && path[2])
        path += strlen("../");
    return path[0] == '.' || strstr(path, "/.");
}

char *path_normalised(struct arena *arena, const char *path) {
    char *result = arena_alloc(arena, strlen(path) + 2, 1), *end = result;
    if (!result)
        return NULL;
    for (int folders = 0; *path; path += *path != '\0') {
        size_t length = strcspn(path, "/\\");
        bool only_dots = strspn(path, ".") == length, goes_up = only_dots && length == 2;
        if (goes_up && folders > 0) {
            while (*--end != '/')
                continue;
            folders--;
        } else if (!only_dots || length > 1) {
            *end = '/';
            end = mempcpy(end + 1, path, length);
            folders += !goes_up;
        }
        path += length;
    }
    *end = '\0';
    return result + (end > result);
}

bool path_climbs(const char *path) {
    return strncmp(path, "../", 3) == 0 || strcmp(path, "..") == 0;
}

char *path_unescaped(struct arena *arena, const char *path) {
    char *result = arena_alloc(arena, strlen(path) + 1, 1);
    for (char *end = result; result && *path; end++) {
        bool is_escape =
            *path == '%' && isxdigit((unsigned char)path[1]) && isxdigit((unsigned char)path[2]);
        long byte = is_escape ? strtol((char[]){path[1], path[2], 0}, NULL, 16) : 0;
        *end = (char)(byte ? byte : *path);
        path += byte ? 3 : 1;
    }
    return result;
}

char *path_folded(struct arena *arena, const char *path) {
    uint8_t *folded = NULL;
    utf8proc_ssize_t size = utf8proc_map((const uint8_t *)path, 0, &folded,
                                         UTF8PROC_NULLTERM | UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE);
    char *copy =
        size < 0 ? arena_copy(arena, path, strlen(path)) : arena_copy(arena, folded, (size_t)size);
    free(folded);
    return copy;
}
