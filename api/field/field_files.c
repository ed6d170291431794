#include "api/field/field_files.h"

#include "api/field/document.h"
#include "renderer/files/zip_tree.h"
#include "renderer/godot/resource_text.h"
#include "renderer/model/extensions.h"
#include "renderer/model/formats.h"

#include <stdlib.h>
#include <string.h>

typedef bool content_reader(struct field field, struct bytes *out, struct error *err);

static bool read_file(struct field field, content_reader *read, const struct file **out,
                      struct error *err) {
    if (field_is_name(field))
        return field_find(field, out, err);
    if (!field_present(field))
        return true;
    struct arena *arena = &field.document->arena;
    struct file *file = arena_alloc(arena, 1, sizeof *file);
    if (!file || !(file->path = arena_copy(arena, field.path, strlen(field.path))))
        return fail_memory(err);
    *out = file;
    return read(field, &file->bytes, err);
}

bool field_named_file(struct field field, const struct file **out, struct error *err) {
    return read_file(field, field_file, out, err);
}

bool field_model_file(struct field field, const struct file **out, struct error *err) {
    const struct file *file = NULL;
    if (!field_named_file(field, &file, err))
        return false;
    if (!file)
        return true;
    if (resource_text_detect(file->bytes))
        return field_fail(field, err, ERR_BAD_FILE,
                          "is a Godot file; give a .tscn as scene, and a .tres as material");
    bool is_zipped = zip_tree_detect(file->bytes) && !threemf_matches(file->bytes);
    *out = is_zipped ? files_open_zip(field.document->files, file, model_extensions, err) : file;
    return *out || field_blame(field, err);
}

/* Where text may stand for itself, words are never taken for base64. */
static bool is_encoded(struct field field) {
    struct bytes text = field_word(field);
    const char *digits = (const char *)text.data;
    return !field_is_upload(field) && text.size &&
           (bytes_start_with(text, "data:") || strspn(digits, BASE64_DIGITS "\r\n") >= text.size);
}

static bool read_content(struct field field, struct bytes *out, struct error *err) {
    return is_encoded(field) ? field_decode(field, out, err) : field_bytes(field, out, err);
}

bool field_text_file(struct field field, const struct file **out, struct error *err) {
    return read_file(field, read_content, out, err);
}

struct map_tree {
    struct file_tree tree;
    struct field map;
    cJSON **members;
};

static bool list_map(struct file_tree *tree, struct error *err) {
    struct map_tree *map = (struct map_tree *)tree;
    size_t count = (size_t)cJSON_GetArraySize(map->map.value), index = 0;
    int64_t most = map->map.document->limits->files;
    if (count > (size_t)most)
        return field_fail(map->map, err, ERR_LIMIT, "has %zu entries; this server allows %lld",
                          count, (long long)most);
    map->members = arena_alloc(&tree->arena, count, sizeof(cJSON *));
    if (!map->members)
        return fail_memory(err);
    for (cJSON *member = map->map.value->child; member; member = member->next, index++) {
        map->members[index] = member;
        if (!cJSON_IsNull(member) && !tree_add(tree, member->string, index, err))
            return false;
    }
    return true;
}

static bool read_map(struct file_tree *tree, const struct tree_entry *entry, size_t most,
                     struct file *file, struct error *err) {
    (void)most;
    const struct map_tree *map = (struct map_tree *)tree;
    return read_content(field_child(map->map, map->members[entry->index], 0), &file->bytes, err);
}

static struct file_tree *map_tree_create(struct field map) {
    static const struct tree_kind kind = {list_map, read_map};
    struct map_tree *made = calloc(1, sizeof *made);
    if (made)
        *made = (struct map_tree){.tree.kind = &kind, .map = map};
    return (struct file_tree *)made;
}

bool field_files_add(struct field field, struct error *err) {
    if (!field_present(field))
        return true;
    if (!field_is_upload(field) && !field_expand(field, err))
        return false;
    bool is_map = cJSON_IsObject(field.value) && !field_present(field_member(field, "file"));
    const struct file *zip = NULL;
    if (!is_map && !field_named_file(field, &zip, err))
        return false;
    struct file_tree *tree =
        is_map ? map_tree_create(field) : zip_tree_create(zip, field.document->limits);
    return files_add(field.document->files, tree, err) &&
           (tree_list(tree, err) || field_blame(field, err));
}
