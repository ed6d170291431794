#include "api/load/job_assets.h"

#include "api/field/field_files.h"
#include "renderer/files/folder_tree.h"
#include "renderer/gdshader/gdshader.h"
#include "renderer/godot/resource_text.h"

#include <string.h>

void cache_key_add_json(struct cache_key *key, const cJSON *value) {
    cache_key_add_number(key, value ? value->type : cJSON_NULL);
    if (!value)
        return;
    if (cJSON_IsNumber(value)) {
        cache_key_add_number(key, value->valuedouble);
    } else if (cJSON_IsString(value) || document_is_part(value)) {
        struct bytes bytes = document_bytes(value);
        cache_key_add_number(key, document_is_upload(value));
        cache_key_add_bytes(key, bytes.data, bytes.size);
    } else {
        cache_key_add_number(key, cJSON_GetArraySize(value));
        for (const cJSON *child = value->child; child; child = child->next) {
            if (child->string)
                cache_key_add_text(key, child->string);
            cache_key_add_json(key, child);
        }
    }
}

bool assets_open_files(struct assets *assets, struct field root, struct error *err) {
    assets->files = root.document->files = files_create(assets->limits);
    if (!assets->files)
        return fail_memory(err);
    const struct folder_source *source = root.document->request->source;
    return field_files_add(field_member(root, "files"), err) &&
           (!source || files_add(assets->files, folder_tree_create(source), err));
}

bool assets_close_files(struct assets *assets, struct error *err) {
    bool ok = !assets->files || files_check(assets->files, err);
    files_destroy(assets->files);
    assets->files = NULL;
    return ok;
}

static bool read_source(struct field field, struct gdshader_file *out, struct error *err) {
    const struct file *file = NULL;
    if (!field_present(field))
        return field_refuse(field, "the file's text", err);
    if (field_is_name(field)) {
        if (!field_find(field, &file, err))
            return false;
        *out = (struct gdshader_file){file->path, file->bytes};
        return true;
    }
    if (!field_source(field, &out->text, err))
        return false;
    const char *source = (const char *)out->text.data;
    if (strstr(source, ".gdshader") && !strpbrk(source, "\n;#\"") && !strstr(source, "// "))
        return field_fail(field, err, ERR_BAD_VALUE,
                          "is \"%.80s\", a file name, and the service opens none; send the "
                          "file's text, as with curl -F %s=@FILE",
                          source, field.path);
    return true;
}

bool assets_read_includes(struct assets *assets, struct field includes, struct error *err) {
    size_t count = (size_t)cJSON_GetArraySize(includes.value), index = 0;
    struct gdshader_file *files = arena_alloc(&includes.document->arena, count, sizeof *files);
    if (!files)
        return fail_memory(err);
    for (cJSON *member = count ? includes.value->child : NULL; member; member = member->next) {
        if (!read_source(field_child(includes, member, 0), &files[index], err))
            return false;
        files[index++].path = member->string;
    }
    assets->includes = files;
    assets->include_count = count;
    return true;
}

struct program *assets_shader(struct assets *assets, struct field object, struct error *err) {
    struct field field = field_member(object, "shader");
    struct gdshader_file shader = {.path = ""};
    if (!assets_read_includes(assets, field_member(object, "includes"), err) ||
        !read_source(field, &shader, err) ||
        !field_text(field_member(object, "shader_path"), &shader.path, err))
        return NULL;
    if (resource_text_detect(shader.text)) {
        field_error(field, err, ERR_BAD_SHADER,
                    "is a Godot resource; give a .tres as material, and a .tscn as scene");
        return NULL;
    }
    struct program *program = assets_program(assets, shader.path, shader.text, err);
    if (!program)
        error_locate(err, field.path);
    return program;
}
