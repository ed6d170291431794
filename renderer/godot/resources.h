/* Godot's resources by name and by reference. Only the files that are asked for are read, and each
 * is parsed once and cached. What these give lives as long as the assets. */
#pragma once

#include "renderer/assets/assets.h"
#include "renderer/godot/resource_text.h"

/* By a name as files_find() takes it, which may end in "::SUB_RESOURCE_ID" or "::Path/To/Node". */
const struct resource *resource_load(struct assets *assets, const char *from, const char *name,
                                     struct error *err);

/* A file's own resource. One that is no text resource has just `file`, and the type "". */
const struct resource *resource_of_file(struct assets *assets, const struct file *file,
                                        struct error *err);

/* Sets `*out` to what `value` refers to, or to NULL if it is no reference. An external file that is
 * no text resource has just `file`, and the type that the reference gives it: "Texture2D".
 *
 * A sub-resource can refer only to those above it, but files can refer to each other in a ring: a
 * loader that calls itself needs assets_get(), or a count of its own, to end. */
bool resource_follow(struct assets *assets, const struct variant *value,
                     const struct resource **out, struct error *err);

static inline bool resource_child(struct assets *assets, const struct resource *resource,
                                  const char *name, const struct resource **out,
                                  struct error *err) {
    return resource_follow(assets, resource_value(resource, name), out, err);
}

/* A value that is made from a resource_override() is found by no other job. */
void cache_key_add_resource(struct cache_key *key, const struct resource *resource);

/* Each sets `*out` to NULL if there is no such file, so that getters give their defaults. Names
 * have their section: "params/mipmaps/generate", "display/window/size/viewport_width". */
bool resource_import_settings(struct assets *assets, const struct file *imported,
                              const struct resource **out, struct error *err);
bool resource_project_settings(struct assets *assets, const struct resource **out,
                               struct error *err);
