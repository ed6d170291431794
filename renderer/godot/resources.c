#include "renderer/godot/resources.h"

#include <stdio.h>
#include <string.h>

static size_t text_bytes(const void *value) {
    return arena_size(&((const struct resource_text *)value)->arena);
}

static void destroy_text(void *value) {
    resource_text_destroy(value);
}

static const struct cache_kind resource_kind = {"resource", text_bytes, destroy_text};
static const struct cache_kind settings_kind = {"file of settings", text_bytes, destroy_text};

static void *make_resources(struct assets *assets, const void *file, struct error *err) {
    (void)assets;
    return resource_text_read(file, err);
}

static void *make_settings(struct assets *assets, const void *file, struct error *err) {
    (void)assets;
    return resource_text_read_settings(file, err);
}

static const struct resource *parse(struct assets *assets, const struct file *file,
                                    const struct cache_kind *kind, asset_maker *make,
                                    struct error *err) {
    struct cache_key key;
    cache_key_start(&key, kind);
    cache_key_add_file(&key, file);
    const struct resource_text *text = assets_get(assets, &key, make, file, err);
    return text ? &text->main : NULL;
}

static const struct resource *open_file(struct assets *assets, const struct file *file,
                                        const char *type, struct error *err) {
    if (resource_text_detect(file->bytes) || path_has_extension(file->path, ".tres") ||
        path_has_extension(file->path, ".tscn"))
        return parse(assets, file, &resource_kind, make_resources, err);
    struct resource bare = {type, file->path, "", .file = file};
    const struct resource *kept = arena_copy(&assets->arena, &bare, sizeof bare);
    if (!kept)
        (void)fail_memory(err);
    return kept;
}

const struct resource *resource_of_file(struct assets *assets, const struct file *file,
                                        struct error *err) {
    return open_file(assets, file, "", err);
}

static const struct resource *find_within(const struct resource *whole, const char *id,
                                          struct error *err) {
    const struct resource *found = whole->text ? resource_text_find(whole->text, id) : NULL;
    if (!found)
        error_set(err, ERR_BAD_FILE,
                  "%s has no sub-resource or node \"%.200s\"; inspect it to list them", whole->path,
                  id);
    return found;
}

static const struct resource *load(struct assets *assets, const struct reference *reference,
                                   struct error *err) {
    const char *mark = strstr(reference->name, "::");
    const char *name =
        mark ? arena_copy(&assets->arena, reference->name, (size_t)(mark - reference->name))
             : reference->name;
    if (!name) {
        (void)fail_memory(err);
        return NULL;
    }
    const struct file *file =
        files_find_by_uid(assets->files, reference->from, reference->uid, name, err);
    const struct resource *whole = file ? open_file(assets, file, reference->type, err) : NULL;
    return whole && mark ? find_within(whole, mark + 2, err) : whole;
}

const struct resource *resource_load(struct assets *assets, const char *from, const char *name,
                                     struct error *err) {
    return load(assets, &(struct reference){.type = "", .name = name, .from = from}, err);
}

bool resource_follow(struct assets *assets, const struct variant *value,
                     const struct resource **out, struct error *err) {
    *out = NULL;
    if (!variant_is(value, VARIANT_REFERENCE))
        return true;
    const struct reference *reference = value->reference;
    *out = reference->inner  ? reference->inner
           : reference->make ? reference->make(&assets->arena, reference, err)
                             : load(assets, reference, err);
    if (!*out && !err->line) {
        snprintf(err->file, sizeof err->file, "%s", reference->from);
        err->line = reference->line;
        err->column = 1;
    }
    return *out;
}

void cache_key_add_resource(struct cache_key *key, const struct resource *resource) {
    cache_key_add_text(key, resource->path);
    cache_key_add_bytes(key, resource->text ? resource->text->digest : file_digest(resource->file),
                        DIGEST_SIZE);
    cache_key_add_text(key, resource->id);
    cache_key_add_number(key, resource->line);
    cache_key_add_number(key, (double)resource->override_serial);
}

static bool read_settings(struct assets *assets, const char *path, const struct resource **out,
                          struct error *err) {
    const struct file *file = files_peek(assets->files, "", path);
    *out = file ? parse(assets, file, &settings_kind, make_settings, err) : NULL;
    return *out || !file;
}

bool resource_import_settings(struct assets *assets, const struct file *imported,
                              const struct resource **out, struct error *err) {
    const char *path = arena_printf(&assets->arena, "%s.import", imported->path);
    return path ? read_settings(assets, path, out, err) : fail_memory(err);
}

bool resource_project_settings(struct assets *assets, const struct resource **out,
                               struct error *err) {
    return read_settings(assets, "res://project.godot", out, err);
}
