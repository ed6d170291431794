/* gltf_decode_draco(). Draco's library has no interface for C, but Assimp holds its decoder. So the
 * data goes to Assimp in a GLB of its own, in which every attribute is of floats, and goes by a
 * name under which Assimp leaves it as it is. */
#include "renderer/model/assimp/assimp_io.h"
#include "renderer/model/gltf/gltf_primitive.h"

#include <assimp/cimport.h>
#include <endian.h>

struct draco {
    struct gltf *gltf;
    struct gltf_primitive *primitive;
    struct bytes data;
    size_t vertex_count;
    const cJSON *ids[GLTF_ATTRIBUTE_COUNT]; /* within the data; NULL for one that is not there */
};

/* All but positions and normals pass as sets of colours, numbered without gaps. */
static int color_set(const struct draco *draco, int attribute) {
    int set = 0;
    for (int i = GLTF_TANGENT; i < attribute; i++)
        set += draco->ids[i] != NULL;
    return set;
}

static void print_attributes(const struct draco *draco, bool as_ids, struct buffer *json) {
    for (int i = 0; i < GLTF_ATTRIBUTE_COUNT; i++) {
        if (draco->ids[i] && i < GLTF_TANGENT)
            buffer_printf(json, "%s\"%s\":", i ? "," : "", gltf_attribute_names[i]);
        else if (draco->ids[i])
            buffer_printf(json, ",\"COLOR_%d\":", color_set(draco, i));
        if (draco->ids[i])
            buffer_printf(json, "%d", as_ids ? draco->ids[i]->valueint : 2 + i);
    }
}

/* Assimp 5.2 loses indices of 32 bits. Later ones reorder the vertices, so each brings its number
 * along as a UV. */
static void print_json(const struct draco *draco, size_t numbers_size, struct buffer *json) {
    size_t count = draco->vertex_count;
    buffer_printf(json,
                  "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
                  "\"nodes\":[{\"mesh\":0}],\"extensionsUsed\":[\"KHR_draco_mesh_compression\"],"
                  "\"buffers\":[{\"byteLength\":%zu}],\"bufferViews\":[{\"buffer\":0,"
                  "\"byteLength\":%zu},{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}],"
                  "\"accessors\":[{\"componentType\":%d,\"count\":%zu,\"type\":\"SCALAR\"},"
                  "{\"componentType\":%d,\"count\":%zu,\"type\":\"VEC2\",\"bufferView\":0}",
                  numbers_size + draco->data.size, numbers_size, numbers_size, draco->data.size,
                  count <= UINT16_MAX + 1 ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT,
                  draco->primitive->indices.count, GLTF_FLOAT, count);
    for (int i = 0; i < GLTF_ATTRIBUTE_COUNT; i++)
        buffer_printf(json, ",{\"componentType\":%d,\"count\":%zu,\"type\":\"VEC%zu\"}", GLTF_FLOAT,
                      count, draco->ids[i] ? draco->primitive->attributes[i].width : 4);
    buffer_append_text(json, "],\"meshes\":[{\"primitives\":[{\"indices\":0,\"attributes\":{");
    print_attributes(draco, false, json);
    buffer_append_text(json, ",\"TEXCOORD_0\":1},\"extensions\":{\"KHR_draco_mesh_compression\":"
                             "{\"bufferView\":1,\"attributes\":{");
    print_attributes(draco, true, json);
    buffer_append_text(json, "}}}}]}]}");
    buffer_append(json, "   ", -json->size % 4);
}

static void append_head(struct buffer *glb, size_t size, const char *type) {
    buffer_append(glb, &(uint32_t){htole32((uint32_t)size)}, sizeof(uint32_t));
    buffer_append(glb, type, 4);
}

static bool write_glb(const struct draco *draco, struct buffer *glb) {
    enum { HEADS_SIZE = 28 };
    size_t numbers_size = draco->vertex_count * sizeof(float[2]), padding = -draco->data.size % 4;
    size_t binary_size = numbers_size + draco->data.size + padding;
    struct buffer json = {0};
    print_json(draco, numbers_size, &json);
    buffer_append(glb, "glTF\2\0\0\0", 8);
    buffer_append(glb, &(uint32_t){htole32((uint32_t)(HEADS_SIZE + json.size + binary_size))}, 4);
    append_head(glb, json.size, "JSON");
    buffer_append(glb, json.data, json.size);
    append_head(glb, binary_size, "BIN");
    for (size_t i = 0; i < draco->vertex_count; i++)
        buffer_append(glb, (float[2]){(float)i}, sizeof(float[2]));
    buffer_append(glb, draco->data.data, draco->data.size);
    bool ok = buffer_append(glb, "\0\0\0", padding) && !json.failed;
    buffer_release(&json);
    return ok || fail_memory(draco->gltf->reader->err);
}

static uint32_t number_of(const struct aiMesh *mesh, unsigned vertex) {
    return (uint32_t)mesh->mTextureCoords[0][vertex].x;
}

static const void *values_of(const struct draco *draco, const struct aiMesh *mesh, int attribute) {
    return attribute == GLTF_POSITION ? (void *)mesh->mVertices
           : attribute == GLTF_NORMAL ? (void *)mesh->mNormals
                                      : (void *)mesh->mColors[color_set(draco, attribute)];
}

/* Draco divides whole numbers only if its own data says that they are normalized. */
static void normalize(const struct gltf_array *array, float *values) {
    size_t count = array->normalized ? array->count * array->width : 0;
    bool is_whole = false;
    for (size_t i = 0; i < count; i++)
        is_whole |= fabsf(values[i]) > 1.5F;
    for (size_t i = 0; is_whole && i < count; i++)
        values[i] /= gltf_component_most(array->component);
}

static bool take_attribute(const struct draco *draco, const struct aiMesh *mesh, int attribute) {
    struct gltf_array *array = &draco->primitive->attributes[attribute];
    size_t width = array->width, size = width * sizeof(float);
    const float *from = values_of(draco, mesh, attribute);
    float *values = gltf_alloc(draco->gltf, array->count, size);
    if (!values)
        return false;
    for (unsigned i = 0; i < mesh->mNumVertices; i++, from += attribute < GLTF_TANGENT ? 3 : 4)
        memcpy(values + number_of(mesh, i) * width, from, size);
    normalize(array, values);
    *array = (struct gltf_array){GLTF_FLOAT, false, array->count, width, size, (uint8_t *)values};
    return true;
}

static bool take_mesh(const struct draco *draco, const struct aiMesh *mesh) {
    struct gltf_array *array = &draco->primitive->indices;
    uint32_t *indices = gltf_alloc(draco->gltf, array->count, sizeof *indices);
    for (size_t i = 0; indices && i < (size_t)mesh->mNumFaces * 3; i++)
        indices[i] = htole32(number_of(mesh, mesh->mFaces[i / 3].mIndices[i % 3]));
    *array = (struct gltf_array){GLTF_UNSIGNED_INT, false, array->count, 1, sizeof *indices,
                                 (uint8_t *)indices};
    bool ok = indices;
    for (int i = 0; ok && i < GLTF_ATTRIBUTE_COUNT; i++)
        ok = !draco->ids[i] || take_attribute(draco, mesh, i);
    return ok;
}

static bool is_whole(const struct draco *draco, const struct aiScene *scene) {
    const struct aiMesh *mesh = scene && scene->mNumMeshes == 1 ? scene->mMeshes[0] : NULL;
    bool ok =
        mesh && mesh->mTextureCoords[0] && mesh->mNumFaces == draco->primitive->indices.count / 3;
    for (int i = 0; ok && i < GLTF_ATTRIBUTE_COUNT; i++)
        ok = !draco->ids[i] || values_of(draco, mesh, i);
    return ok;
}

static bool refuse(const struct draco *draco) {
    const struct reader *reader = draco->gltf->reader;
    if (draco->vertex_count > UINT16_MAX + 1)
        return fail(reader->err, ERR_BAD_FILE,
                    "a part of the mesh has %zu vertices under Draco, and this server's Assimp "
                    "decodes 65536; export it without Draco, with meshopt, or in smaller parts",
                    draco->vertex_count);
    return reader_fail(reader, "its Draco data is damaged, or differs from its accessors");
}

static bool describe(struct draco *draco, const cJSON *extension) {
    struct gltf_primitive *primitive = draco->primitive;
    const struct gltf_table *accessors = &draco->gltf->accessors;
    primitive->indices =
        gltf_accessor_shape(gltf_json(accessors, gltf_member(primitive->json, "indices")));
    for (int i = 0; i < GLTF_ATTRIBUTE_COUNT; i++) {
        const char *name = gltf_attribute_names[i];
        const cJSON *number = gltf_member(gltf_member(primitive->json, "attributes"), name);
        draco->ids[i] = number ? gltf_member(gltf_member(extension, "attributes"), name) : NULL;
        primitive->attributes[i] = gltf_accessor_shape(gltf_json(accessors, number));
        size_t width = primitive->attributes[i].width;
        if (draco->ids[i] && (i < GLTF_TANGENT ? width != 3 : width < 2 || width > 4))
            return gltf_refuse_accessor(draco->gltf);
    }
    draco->vertex_count = primitive->attributes[GLTF_POSITION].count;
    return (draco->ids[GLTF_POSITION] && primitive->indices.count >= 3) ||
           reader_fail(draco->gltf->reader, "Draco is decoded only for triangles with indices");
}

bool gltf_decode_draco(struct gltf *gltf, const cJSON *extension,
                       struct gltf_primitive *primitive) {
    struct draco draco = {gltf, primitive};
    struct buffer glb = {0};
    bool ok = describe(&draco, extension) &&
              gltf_view(gltf, gltf_member(extension, "bufferView"), &draco.data) &&
              write_glb(&draco, &glb);
    const struct aiScene *scene = ok ? assimp_import(buffer_bytes(&glb), "draco.glb") : NULL;
    ok = ok && (is_whole(&draco, scene) ? take_mesh(&draco, scene->mMeshes[0]) : refuse(&draco));
    aiReleaseImport(scene);
    buffer_release(&glb);
    return ok;
}
