/* gltf_read_mesh(): a surface for each primitive, of the vertices that it uses. */
#include "renderer/base/memory.h"
#include "renderer/mesh/duplicates.h"
#include "renderer/mesh/vector.h"
#include "renderer/model/faces.h"
#include "renderer/model/gltf/gltf_primitive.h"

const char *const gltf_attribute_names[] = {"POSITION",   "NORMAL",   "TANGENT",  "TEXCOORD_0",
                                            "TEXCOORD_1", "COLOR_0",  "JOINTS_0", "WEIGHTS_0",
                                            "JOINTS_1",   "WEIGHTS_1"};

#define MEMBER(name)                                                                               \
    { offsetof(struct vertex, name), COUNT_OF(((struct vertex *)0)->name) }

static const struct {
    size_t offset, width;
} members[] = {[GLTF_POSITION] = MEMBER(position), [GLTF_NORMAL] = MEMBER(normal),
               [GLTF_TANGENT] = MEMBER(tangent),   [GLTF_TEXCOORD_0] = MEMBER(uv),
               [GLTF_TEXCOORD_1] = MEMBER(uv2),    [GLTF_COLOR_0] = MEMBER(color)};

static enum gltf_mode mode_of(const cJSON *primitive) {
    return gltf_member(primitive, "mode") ? (enum gltf_mode)gltf_whole(primitive, "mode")
                                          : GLTF_TRIANGLES;
}

size_t gltf_count_shapes(const struct gltf *gltf, const cJSON *primitive) {
    const cJSON *indices = gltf_member(primitive, "indices");
    const cJSON *positions = gltf_member(gltf_member(primitive, "attributes"), "POSITION");
    size_t corners = gltf_whole_of(&gltf->accessors, indices ? indices : positions, "count");
    const size_t counts[] = {[GLTF_POINTS] = corners,
                             [GLTF_LINES] = corners / 2,
                             [GLTF_LINE_LOOP] = corners > 1 ? corners : 0,
                             [GLTF_LINE_STRIP] = GREATER(corners, 1) - 1,
                             [GLTF_TRIANGLES] = corners / 3,
                             [GLTF_TRIANGLE_STRIP] = GREATER(corners, 2) - 2,
                             [GLTF_TRIANGLE_FAN] = GREATER(corners, 2) - 2};
    return positions && mode_of(primitive) < COUNT_OF(counts) ? counts[mode_of(primitive)] : 0;
}

static bool find_arrays(struct gltf *gltf, struct gltf_primitive *primitive) {
    const cJSON *draco = gltf_extension(primitive->json, "KHR_draco_mesh_compression");
    const cJSON *indices = gltf_member(primitive->json, "indices");
    if (draco ? !gltf_decode_draco(gltf, draco, primitive)
              : indices && !gltf_accessor(gltf, indices, &primitive->indices))
        return false;
    for (int i = 0; i < GLTF_ATTRIBUTE_COUNT; i++) {
        const cJSON *number =
            gltf_member(gltf_member(primitive->json, "attributes"), gltf_attribute_names[i]);
        struct gltf_array *array = &primitive->attributes[i];
        if (number && !array->data && !gltf_accessor(gltf, number, array))
            return false;
    }
    return primitive->attributes[GLTF_POSITION].width == 3 || gltf_refuse_accessor(gltf);
}

static uint32_t corner_at(const struct gltf_primitive *primitive, size_t place) {
    return primitive->indices.data ? gltf_array_index(&primitive->indices, place) : (uint32_t)place;
}

static void put_triangle(const struct gltf_primitive *primitive, enum gltf_mode mode, size_t i,
                         uint32_t *out) {
    const size_t places[][3] = {
        {3 * i, 3 * i + 1, 3 * i + 2}, {i, i + 1 + i % 2, i + 2 - i % 2}, {i + 1, i + 2, 0}};
    const size_t *at = places[mode - GLTF_TRIANGLES];
    faces_put_triangle(out, corner_at(primitive, at[0]), corner_at(primitive, at[1]),
                       corner_at(primitive, at[2]));
}

static void put_line(const struct gltf_primitive *primitive, enum gltf_mode mode, size_t i,
                     size_t count, uint32_t *out) {
    size_t from = mode == GLTF_LINES ? 2 * i : i;
    out[0] = corner_at(primitive, from);
    out[1] = corner_at(primitive, mode == GLTF_LINE_LOOP ? (from + 1) % count : from + 1);
}

/* Strips, fans and loops become lists. */
static bool read_indices(const struct gltf *gltf, const struct gltf_primitive *primitive,
                         struct mesh *mesh) {
    enum gltf_mode mode = mode_of(primitive->json);
    size_t count = gltf_count_shapes(gltf, primitive->json);
    mesh->primitive = mode >= GLTF_TRIANGLES ? PRIMITIVE_TRIANGLES
                      : mode >= GLTF_LINES   ? PRIMITIVE_LINES
                                             : PRIMITIVE_POINTS;
    mesh->index_count = count * primitive_corners(mesh->primitive);
    mesh->indices = memory_array(mesh->index_count, sizeof *mesh->indices, gltf->reader->err);
    for (size_t i = 0; mesh->indices && i < count; i++) {
        if (mesh->primitive == PRIMITIVE_TRIANGLES)
            put_triangle(primitive, mode, i, &mesh->indices[3 * i]);
        else if (mesh->primitive == PRIMITIVE_LINES)
            put_line(primitive, mode, i, count, &mesh->indices[2 * i]);
        else
            mesh->indices[i] = corner_at(primitive, i);
    }
    return mesh->indices;
}

static void read_vertices(const struct gltf_primitive *primitive, struct gltf_picks picks,
                          struct surface *surface) {
    for (size_t i = 0; i < COUNT_OF(members); i++)
        gltf_array_read(&primitive->attributes[i], picks, members[i].width,
                        (uint8_t *)surface->mesh.vertices + members[i].offset,
                        sizeof(struct vertex));
    surface->has_own_normals = primitive->attributes[GLTF_NORMAL].data;
    surface->has_uvs = primitive->attributes[GLTF_TEXCOORD_0].data;
    surface->has_colors = primitive->attributes[GLTF_COLOR_0].data;
}

static bool read_influences(const struct gltf *gltf, const struct gltf_primitive *primitive,
                            struct gltf_picks picks, struct surface *surface) {
    const struct gltf_array *arrays = &primitive->attributes[GLTF_JOINTS_0]; /* in pairs */
    size_t sets = !(arrays[0].data && arrays[1].data) ? 0
                  : arrays[2].data && arrays[3].data  ? 2
                                                      : 1;
    if (sets && !reader_add_influences(gltf->reader, surface, 4 * (int)sets))
        return false;
    for (size_t i = 0; i < picks.count * sets; i++) {
        struct gltf_picks pick = {&picks.indices[i / sets], 1};
        float joints[4] = {0}, weights[4] = {0};
        gltf_array_read(&arrays[i % sets * 2], pick, 4, joints, 0);
        gltf_array_read(&arrays[i % sets * 2 + 1], pick, 4, weights, 0);
        for (size_t k = 0; k < 4; k++)
            surface->influences[4 * i + k] =
                (struct influence){(uint32_t)CLAMPED(joints[k], 0, MAX_JOINTS), weights[k]};
    }
    return true;
}

static bool read_offsets(struct gltf *gltf, const cJSON *number, size_t count,
                         struct gltf_picks picks, float *first) {
    struct gltf_array array = {.count = count};
    if (number && !gltf_accessor(gltf, number, &array))
        return false;
    if (array.count != count)
        return gltf_refuse_accessor(gltf);
    gltf_array_read(&array, picks, 3, first, sizeof(struct morph_offset));
    return true;
}

/* Only places and normals are morphed; tangents are close enough as they are. */
static bool read_morphs(struct gltf *gltf, const struct gltf_primitive *primitive,
                        struct gltf_picks picks, struct surface *surface) {
    const cJSON *targets = gltf_member(primitive->json, "targets"), *target;
    int target_count = cJSON_GetArraySize(targets);
    if (target_count && !reader_add_morphs(gltf->reader, surface, target_count))
        return false;
    size_t count = primitive->attributes[GLTF_POSITION].count;
    struct morph_offset *offsets = surface->morphs;
    cJSON_ArrayForEach (target, targets) {
        if (!read_offsets(gltf, gltf_member(target, "POSITION"), count, picks, offsets->position) ||
            !read_offsets(gltf, gltf_member(target, "NORMAL"), count, picks, offsets->normal))
            return false;
        offsets += picks.count;
    }
    return true;
}

/* Packers squeeze UVs into a few bits, and leave it to the material to stretch them back. */
static void stretch_uvs(const struct gltf *gltf, const cJSON *primitive, struct mesh *mesh) {
    const cJSON *uvs = gltf_member(gltf_member(primitive, "attributes"), "TEXCOORD_0");
    const cJSON *material = gltf_json(&gltf->materials, gltf_member(primitive, "material"));
    const cJSON *texture =
        gltf_member(gltf_member(material, "pbrMetallicRoughness"), "baseColorTexture");
    const cJSON *transform = gltf_extension(
        texture ? texture : gltf_member(material, "normalTexture"), "KHR_texture_transform");
    if (!uvs || !transform || gltf_whole_of(&gltf->accessors, uvs, "componentType") == GLTF_FLOAT)
        return;
    double scale[2] = {1, 1}, offset[2] = {0};
    gltf_numbers(transform, "scale", 2, scale);
    gltf_numbers(transform, "offset", 2, offset);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        for (int axis = 0; axis < 2; axis++) {
            float *uv = &mesh->vertices[i].uv[axis];
            *uv = (float)(*uv * scale[axis] + offset[axis]);
        }
}

static void take_material(const struct gltf *gltf, const cJSON *primitive,
                          struct surface *surface) {
    struct gltf_item *material = gltf_find(&gltf->materials, gltf_member(primitive, "material"));
    if (!gltf->reader->options->materials) {
        stretch_uvs(gltf, primitive, &surface->mesh);
    } else if (material) {
        material->is_used = true;
        surface->material = (int)(material - gltf->materials.items);
    }
}

/* A file without indices has each vertex several times, and they would be drawn as often. */
static bool weld(struct mesh *mesh, struct error *err) {
    uint32_t *numbers =
        duplicates_remove(mesh->vertices, &mesh->vertex_count, sizeof *mesh->vertices, err);
    for (size_t i = 0; numbers && i < mesh->index_count; i++)
        mesh->indices[i] = numbers[mesh->indices[i]];
    bool ok = numbers;
    free(numbers);
    return ok;
}

static bool fill_surface(struct gltf *gltf, const struct gltf_primitive *primitive,
                         struct gltf_picks picks, struct surface *surface) {
    if (!reader_add_vertices(gltf->reader, surface, picks.count) ||
        !read_influences(gltf, primitive, picks, surface) ||
        !read_morphs(gltf, primitive, picks, surface))
        return false;
    read_vertices(primitive, picks, surface);
    take_material(gltf, primitive->json, surface);
    return primitive->indices.data || surface->influences || surface->morphs ||
           weld(&surface->mesh, gltf->reader->err);
}

static bool read_primitive(struct gltf *gltf, const cJSON *json, struct gltf_item *mesh) {
    struct gltf_primitive primitive = {json};
    struct surface *surface = reader_add_surface(gltf->reader, PRIMITIVE_TRIANGLES);
    struct buffer used = {0};
    bool ok =
        surface && find_arrays(gltf, &primitive) &&
        read_indices(gltf, &primitive, &surface->mesh) &&
        faces_renumber(gltf->reader, &surface->mesh, primitive.attributes[GLTF_POSITION].count,
                       &used) &&
        fill_surface(gltf, &primitive,
                     (struct gltf_picks){(void *)used.data, used.size / sizeof(uint32_t)}, surface);
    buffer_release(&used);
    if (ok) {
        mesh->surface_count++;
        mesh->morph_count = GREATER(mesh->morph_count, surface->morph_count);
    }
    return ok;
}

static bool read_morph_names(const struct gltf *gltf, struct gltf_item *mesh) {
    const cJSON *names = gltf_member(gltf_member(mesh->json, "extras"), "targetNames");
    if (!mesh->morph_count || cJSON_GetArraySize(names) < mesh->morph_count)
        return true;
    mesh->morph_names = reader_alloc(gltf->reader, (size_t)mesh->morph_count, sizeof(char *));
    const cJSON *name = names->child;
    for (int i = 0; mesh->morph_names && i < mesh->morph_count; i++, name = name->next)
        if (!(mesh->morph_names[i] =
                  reader_copy_text(gltf->reader, gltf_text(name), strlen(gltf_text(name)))))
            return false;
    return mesh->morph_names;
}

bool gltf_read_mesh(struct gltf *gltf, struct gltf_item *mesh) {
    if (mesh->is_read)
        return true;
    mesh->is_read = true;
    mesh->index = gltf->reader->model->surface_count;
    const cJSON *primitive;
    cJSON_ArrayForEach (primitive, gltf_member(mesh->json, "primitives"))
        if (gltf_count_shapes(gltf, primitive) && !read_primitive(gltf, primitive, mesh))
            return false;
    return read_morph_names(gltf, mesh);
}
