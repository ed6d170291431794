#include "renderer/godot/resource.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Those of one name stay in the file's order. */
static int compare_properties(const void *a, const void *b) {
    const struct property *first = *(const struct property *const *)a;
    const struct property *second = *(const struct property *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : (first > second) - (first < second);
}

bool properties_index(struct properties *properties, const struct property *list, size_t count,
                      struct arena *arena) {
    const struct property **by_name = arena_alloc(arena, count, sizeof(struct property *));
    if (!by_name)
        return false;
    for (size_t i = 0; i < count; i++)
        by_name[i] = &list[i];
    qsort(by_name, count, sizeof(struct property *), compare_properties);
    *properties = (struct properties){list, count, by_name};
    return true;
}

const struct variant *properties_find(const struct properties *properties, const char *name) {
    size_t low = 0, high = properties->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(properties->by_name[middle]->name, name) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    const struct property *last = low ? properties->by_name[low - 1] : NULL;
    if (!last || strcmp(last->name, name) != 0)
        return NULL;
    if (last->is_read)
        *last->is_read = true;
    return &last->value;
}

struct resource *resource_override(const struct resource *base, const struct property *changes,
                                   size_t count, struct arena *arena) {
    static _Atomic uint64_t last_serial;
    size_t kept = base->properties.count;
    struct resource *copy = arena_copy(arena, base, sizeof *base);
    struct property *list = arena_alloc(arena, kept + count, sizeof *list);
    if (!copy || !list)
        return NULL;
    if (count)
        copy->override_serial = ++last_serial;
    for (size_t i = 0; i < kept + count; i++)
        list[i] = i < kept ? base->properties.list[i] : changes[i - kept];
    return properties_index(&copy->properties, list, kept + count, arena) ? copy : NULL;
}

bool resource_is(const struct resource *resource, const char *type) {
    return resource && strcmp(resource->type, type) == 0;
}

static void describe(const struct resource *resource, char *out, size_t size, const char *format,
                     va_list arguments) {
    int used =
        snprintf(out, size, "%.200s%s%.0d: %.40s%s", resource->path, resource->line ? ":" : "",
                 resource->line, resource->type, *resource->type ? " " : "");
    if ((size_t)used < size)
        vsnprintf(out + used, size - (size_t)used, format, arguments);
}

void resource_error(const struct resource *resource, struct error *err, enum error_code code,
                    const char *format, ...) {
    struct error fresh = {.code = code, .line = resource->line, .column = resource->line > 0};
    va_list arguments;
    va_start(arguments, format);
    describe(resource, fresh.detail, sizeof fresh.detail, format, arguments);
    va_end(arguments);
    if (resource->line)
        snprintf(fresh.file, sizeof fresh.file, "%s", resource->path);
    *err = fresh;
}

void resource_warn(const struct resource *resource, struct warnings *warnings, const char *format,
                   ...) {
    char text[WARNING_SIZE];
    va_list arguments;
    va_start(arguments, format);
    describe(resource, text, sizeof text, format, arguments);
    va_end(arguments);
    warnings_add(warnings, "%s", text);
}
