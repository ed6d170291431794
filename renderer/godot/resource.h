/* One resource or node of a Godot text file, or the settings of an .import or project.godot: a type
 * and its properties. Getters take NULL for a resource that has none. */
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/error.h"
#include "renderer/files/file.h"
#include "renderer/godot/variant.h"

struct property {
    const char *name; /* "shader_parameter/speed"; in settings, with its section: "params/flip" */
    struct variant value;
    int line;
    bool *is_read; /* if not NULL, it is set when the property is looked up */
};

struct properties {
    const struct property *list; /* in the file's order */
    size_t count;
    const struct property **by_name;
};

struct resource {
    const char *type; /* "ShaderMaterial"; "" for settings, and a node that takes an instance's */
    const char *path; /* of its file */
    const char *id;   /* a sub-resource's id, a node's path, or "" for the file's own */
    int line;
    struct properties properties;
    const struct resource_text *text; /* all of its file; NULL for... */
    const struct file *file; /* ...an image, shader or model, which is just this, for one job */
    /* What a model gives it in the place of properties: a material's struct standard_material, or a
     * mesh's struct surface_list. */
    const void *imported;
    uint64_t override_serial; /* 0 as its file has it; else unlike that of any other override */
};

/* Indexes `list`, which it borrows. Of two with one name, the later is found. False when out of
 * memory. */
bool properties_index(struct properties *properties, const struct property *list, size_t count,
                      struct arena *arena);

/* NULL if there is none. */
const struct variant *properties_find(const struct properties *properties, const char *name);

/* A copy of `base` in `arena`, with `changes` laid over its properties. NULL when out of memory. */
struct resource *resource_override(const struct resource *base, const struct property *changes,
                                   size_t count, struct arena *arena);

bool resource_is(const struct resource *resource, const char *type);

static inline const struct variant *resource_value(const struct resource *resource,
                                                   const char *name) {
    return resource ? properties_find(&resource->properties, name) : NULL;
}

/* Each takes the resource, the property's name, and what its variant_ function takes. */
#define resource_bool(resource, name, ...) variant_bool(resource_value(resource, name), __VA_ARGS__)
#define resource_int(resource, name, ...) variant_int(resource_value(resource, name), __VA_ARGS__)
#define resource_number(resource, name, ...)                                                       \
    variant_number(resource_value(resource, name), __VA_ARGS__)
#define resource_numbers(resource, name, ...)                                                      \
    variant_numbers(resource_value(resource, name), __VA_ARGS__)
#define resource_string(resource, name, ...)                                                       \
    variant_text(resource_value(resource, name), __VA_ARGS__)
#define resource_vec2(resource, name, ...) variant_vec2(resource_value(resource, name), __VA_ARGS__)
#define resource_vec3(resource, name, ...) variant_vec3(resource_value(resource, name), __VA_ARGS__)
#define resource_vec4(resource, name, ...) variant_vec4(resource_value(resource, name), __VA_ARGS__)
#define resource_color(resource, name, ...)                                                        \
    variant_color(resource_value(resource, name), __VA_ARGS__)
#define resource_transform(resource, name) variant_transform(resource_value(resource, name))

/* Sets an error at the resource's file and line. Its detail starts with them and the type, as in
 * "res://a.tscn:12: Gradient", and goes on with `format`: "has no colours". */
void resource_error(const struct resource *resource, struct error *err, enum error_code code,
                    const char *format, ...) PRINTF_LIKE(4);
#define resource_fail(...) (resource_error(__VA_ARGS__), error_result())

/* A warning that starts likewise. */
void resource_warn(const struct resource *resource, struct warnings *warnings, const char *format,
                   ...) PRINTF_LIKE(3);
