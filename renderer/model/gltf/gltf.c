/* gltf_read() and glb_read(): the container, the version and the extensions. */
#include "renderer/model/gltf/gltf.h"

#include "renderer/base/magic.h"
#include "renderer/base/memory.h"
#include "renderer/model/formats.h"

#include <endian.h>
#include <stdio.h>

/* What cJSON takes for each byte of a usual glTF's text. */
enum { TREE_BYTES_PER_BYTE = 8 };

struct glb_header {
    char magic[4];
    uint32_t version, size;
};

struct chunk_header {
    uint32_t size;
    char type[4];
};

static bool refuse_version(const struct reader *reader) {
    return fail(reader->err, ERR_BAD_FILE, "the file is not glTF 2.0; export it as that");
}

// clang-format off
static const char *const drawn[] = {
    "KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing", "KHR_node_visibility", "KHR_materials_unlit",
    "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
    "KHR_texture_transform", "EXT_texture_webp", "KHR_xmp", NULL};

/* Without these, the shapes are still right. */
static const char *const dispensable[] = {
    "KHR_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_", "KHR_lights_",
    "EXT_lights_", "KHR_technique", "KHR_animation_", NULL};
// clang-format on

static bool is_among(const cJSON *extension, const char *const *starts) {
    while (*starts && !gltf_text_starts(extension, *starts))
        starts++;
    return *starts;
}

static bool check_extensions(const struct gltf *gltf) {
    const struct reader *reader = gltf->reader;
    char names[256] = "";
    const cJSON *extension;
    cJSON_ArrayForEach (extension, gltf_member(gltf->root, "extensionsRequired")) {
        size_t used = strlen(names);
        if (!is_among(extension, drawn) && !is_among(extension, dispensable))
            snprintf(names + used, sizeof names - used, "%s%s", used ? " and " : "",
                     gltf_text(extension));
    }
    cJSON_ArrayForEach (extension, gltf_member(gltf->root, "extensionsUsed"))
        if (reader->options->materials && !is_among(extension, drawn) &&
            !(reader->options->for_scene && gltf_text_starts(extension, "KHR_lights_punctual")))
            warnings_add(reader->warnings, "the model's extension %.100s is not drawn",
                         gltf_text(extension));
    return !names[0] ||
           fail(reader->err, ERR_BAD_FILE,
                "the %s file needs an extension that is not supported: %s; export it without "
                "(Draco and EXT_meshopt_compression are supported)",
                reader->format, names);
}

void *gltf_alloc(struct gltf *gltf, size_t count, size_t size) {
    void *memory = arena_alloc(&gltf->arena, count, size);
    if (!memory)
        (void)fail_memory(gltf->reader->err);
    return memory;
}

bool gltf_fill_table(struct gltf *gltf, const cJSON *owner, const char *key,
                     struct gltf_table *table) {
    const cJSON *array = gltf_member(owner, key), *item;
    table->items = gltf_alloc(gltf, (size_t)cJSON_GetArraySize(array), sizeof *table->items);
    if (!table->items)
        return false;
    cJSON_ArrayForEach (item, array) {
        if (!cJSON_IsArray(array) || !cJSON_IsObject(item))
            return reader_fail(gltf->reader, "its %s are no list of objects", key);
        table->items[table->count++].json = item;
    }
    return true;
}

static bool fill_tables(struct gltf *gltf) {
    const struct {
        const char *key;
        struct gltf_table *table;
    } arrays[] = {
        {"accessors", &gltf->accessors}, {"buffers", &gltf->buffers},  {"images", &gltf->images},
        {"materials", &gltf->materials}, {"meshes", &gltf->meshes},    {"nodes", &gltf->nodes},
        {"samplers", &gltf->samplers},   {"scenes", &gltf->scenes},    {"skins", &gltf->skins},
        {"textures", &gltf->textures},   {"bufferViews", &gltf->views}};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(arrays); i++)
        ok = gltf_fill_table(gltf, gltf->root, arrays[i].key, arrays[i].table);
    return ok;
}

static bool read_tree(struct gltf *gltf) {
    struct reader *reader = gltf->reader;
    if (!gltf_text_starts(gltf_member(gltf_member(gltf->root, "asset"), "version"), "2"))
        return refuse_version(reader);
    if (!check_extensions(gltf) || !fill_tables(gltf))
        return false;
    reader->wants_flat_normals = true;
    reader->model->has_textures = gltf->textures.count > 0;
    return gltf_check_scene(gltf) && gltf_read_nodes(gltf) &&
           (!reader->options->materials || gltf_read_materials(gltf)) && gltf_read_clips(gltf);
}

static bool read_json(struct reader *reader, struct bytes json, struct bytes chunk) {
    if (!memory_claim(json.size * TREE_BYTES_PER_BYTE, reader->err))
        return false;
    struct gltf gltf = {reader, cJSON_ParseWithLength((const char *)json.data, json.size), chunk};
    if (!gltf.root)
        return reader_fail(reader, "its JSON is cut off or broken");
    bool ok = read_tree(&gltf);
    cJSON_Delete(gltf.root);
    arena_release(&gltf.arena);
    return ok;
}

bool gltf_read(struct reader *reader) {
    return read_json(reader, reader->bytes, (struct bytes){0});
}

static bool take_chunk(struct bytes *rest, struct bytes *chunk) {
    struct chunk_header header;
    struct bytes padding;
    if (!bytes_take(rest, &header, sizeof header) ||
        !bytes_split(rest, le32toh(header.size), chunk))
        return false;
    /* Some writers leave the padding out, and some leave it out of the size. */
    if (!magic_matches((struct magic)MAGIC(4, "BIN"), *rest))
        bytes_split(rest, -chunk->size % 4, &padding);
    return true;
}

bool glb_read(struct reader *reader) {
    struct glb_header header;
    struct bytes rest = reader->bytes, json, chunk = {0};
    bool has_header = bytes_take(&rest, &header, sizeof header);
    if (has_header && le32toh(header.version) != 2)
        return refuse_version(reader);
    if (!has_header || le32toh(header.size) > reader->bytes.size || !take_chunk(&rest, &json))
        return reader_fail(reader, "it is cut off");
    take_chunk(&rest, &chunk); /* its buffers may be elsewhere instead */
    return read_json(reader, json, chunk);
}
