/* Polygon2D. */
#include "renderer/godot/scene/canvas_quad.h"
#include "renderer/mesh/triangulate.h"

#include <cglm/struct.h>

enum { MOST_POINTS = 16384, BORDER_POINTS = 7 };

struct polygon {
    struct canvas_texture *textures;
    struct mesh mesh; /* of the first two below */
    struct buffer vertices, indices, ring;
};

static bool load(struct assets *assets, struct canvas_node *self, struct error *err) {
    struct polygon *polygon = self->loaded = arena_alloc(&assets->arena, 1, sizeof *polygon);
    return polygon ? canvas_texture_load_keyed(assets, self->node, &polygon->textures, err)
                   : fail_memory(err);
}

static void release(struct canvas_node *self) {
    struct polygon *polygon = self->loaded;
    gpu_copy_release(&polygon->mesh.gpu);
    buffer_release(&polygon->vertices);
    buffer_release(&polygon->indices);
    buffer_release(&polygon->ring);
}

/* How many whole vectors of this size a packed array has. */
static size_t length_of(const struct variant *packed, size_t size) {
    return variant_is(packed, VARIANT_NUMBERS) ? packed->count / size : 0;
}

static vec2s point_of(const struct variant *packed, size_t index) {
    return (vec2s){{(float)packed->numbers[2 * index], (float)packed->numbers[2 * index + 1]}};
}

/* Cuts the polygon in `ring` into triangles, and empties that. */
static void cut(struct polygon *polygon) {
    size_t count = polygon->ring.size / sizeof(uint32_t);
    void *indices = buffer_reserve(&polygon->indices, 3 * polygon->ring.size);
    if (indices && !polygon->ring.failed)
        buffer_commit(&polygon->indices,
                      sizeof(uint32_t) * triangulate(polygon->mesh.vertices,
                                                     (void *)polygon->ring.data, count, indices));
    polygon->ring.size = 0;
}

static void add_to_ring(struct polygon *polygon, size_t index) {
    buffer_append(&polygon->ring, &(uint32_t){(uint32_t)index}, sizeof(uint32_t));
}

/* From the lowest corner, the ring goes down to a box round the polygon, round that, and back. */
static void cut_inverted(struct polygon *polygon, float border) {
    struct mesh *mesh = &polygon->mesh;
    size_t count = mesh->vertex_count, lowest = 0;
    vec2s least = {{INFINITY, INFINITY}}, most = {{-INFINITY, -INFINITY}};
    float area = 0;
    for (size_t i = 0; i < count; i++) {
        const float *at = mesh->vertices[i].position,
                    *to = mesh->vertices[(i + 1) % count].position;
        lowest = at[1] > most.y ? i : lowest;
        least = glms_vec2_minv(least, (vec2s){{at[0], at[1]}});
        most = glms_vec2_maxv(most, (vec2s){{at[0], at[1]}});
        area += at[0] * to[1] - to[0] * at[1];
    }
    float x = mesh->vertices[lowest].position[0], top = least.y - border, bottom = most.y + border;
    float out = area > 0 ? most.x + border : least.x - border;
    float back = area > 0 ? least.x - border : most.x + border;
    const float way[BORDER_POINTS][2] = {{x, bottom},    {out, bottom}, {out, top}, {back, top},
                                         {back, bottom}, {x, bottom},   {x, most.y}};
    for (size_t i = 1; i <= count; i++)
        add_to_ring(polygon, (lowest + i) % count);
    for (size_t i = 0; i < BORDER_POINTS; i++) {
        add_to_ring(polygon, mesh->vertex_count);
        mesh->vertices[mesh->vertex_count++] = (struct vertex){{way[i][0], way[i][1]}};
    }
    cut(polygon);
}

static void cut_listed(struct polygon *polygon, const struct variant *listed) {
    for (size_t i = 0; i < variant_length(listed); i++) {
        const struct variant *corners = variant_item(listed, i);
        for (size_t k = 0; k < LESSER(length_of(corners, 1), MOST_POINTS); k++)
            if (corners->numbers[k] >= 0 &&
                corners->numbers[k] < (double)polygon->mesh.vertex_count)
                add_to_ring(polygon, (size_t)corners->numbers[k]);
        cut(polygon);
    }
}

/* UVs and colours count only if there is one for each vertex. Colours are kept in 8 bits. */
static void paint(const struct canvas_node *self, struct mesh *mesh, vec2s texture_size) {
    const struct variant *uvs = node_value(self->node, "uv");
    const struct variant *colors = node_value(self->node, "vertex_colors");
    vec4s color = canvas_vec4(self, "color", glms_vec4_one());
    vec2s offset = canvas_vec2(self, "texture_offset", (vec2s){0});
    vec2s scale = canvas_vec2(self, "texture_scale", glms_vec2_one());
    float rotation = canvas_float(self, "texture_rotation", 0);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        struct vertex *vertex = &mesh->vertices[i];
        vec2s uv = {{vertex->position[0], vertex->position[1]}};
        uv = length_of(uvs, 2) == mesh->vertex_count ? point_of(uvs, i) : uv;
        uv = glms_vec2_mul(glms_vec2_add(glms_vec2_rotate(uv, rotation), offset), scale);
        if (texture_size.x > 0)
            glm_vec2_div(uv.raw, texture_size.raw, vertex->uv);
        for (size_t k = 0; k < 4; k++) {
            float channel = length_of(colors, 4) == mesh->vertex_count
                                ? (float)colors->numbers[4 * i + k]
                                : color.raw[k];
            vertex->color[k] = floorf(glm_clamp_zo(channel) * 255) / 255;
        }
    }
}

static bool build(const struct canvas_node *self, vec2s texture_size, struct error *err) {
    struct polygon *polygon = self->loaded;
    struct mesh *mesh = &polygon->mesh;
    const struct variant *points = node_value(self->node, "polygon");
    bool is_inverted = canvas_bool(self, "invert_enabled", false);
    const struct variant *listed = is_inverted ? NULL : node_value(self->node, "polygons");
    size_t count = length_of(points, 2);
    if (count > MOST_POINTS)
        return resource_fail(self->node->resource, err, ERR_LIMIT, "has %zu points; the most is %d",
                             count, MOST_POINTS);
    int inner = variant_length(listed) ? 0 : canvas_int(self, "internal_vertex_count", 0);
    mesh->vertex_count = count - LESSER((size_t)GREATER(inner, 0), count);
    mesh->vertices =
        (void *)buffer_reserve(&polygon->vertices, (count + BORDER_POINTS) * sizeof(struct vertex));
    if (!mesh->vertices)
        return fail_memory(err);
    vec2s offset = canvas_vec2(self, "offset", (vec2s){0});
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vec2s point = glms_vec2_add(point_of(points, i), offset);
        mesh->vertices[i] = (struct vertex){{point.x, point.y}};
    }
    buffer_clear(&polygon->indices);
    if (is_inverted && mesh->vertex_count) {
        cut_inverted(polygon, canvas_float(self, "invert_border", 100));
    } else if (variant_length(listed)) {
        cut_listed(polygon, listed);
    } else {
        for (size_t i = 0; i < mesh->vertex_count; i++)
            add_to_ring(polygon, i);
        cut(polygon);
    }
    paint(self, mesh, texture_size);
    mesh->indices = (void *)polygon->indices.data;
    mesh->index_count = polygon->indices.size / sizeof(uint32_t);
    mesh->revision++;
    return (!polygon->indices.failed && !polygon->ring.failed) || fail_memory(err);
}

static bool add(struct canvas_node *self, struct canvas_item item, double time,
                struct canvas_list *list, struct error *err) {
    (void)time;
    struct polygon *polygon = self->loaded;
    const struct canvas_texture *texture =
        canvas_texture_find(polygon->textures, node_value(self->node, "texture"));
    bool is_stale = !polygon->mesh.revision || self->node->overrides;
    if (is_stale && !build(self, canvas_texture_size(texture), err))
        return false;
    item.mesh = &polygon->mesh;
    if (texture) {
        canvas_texture_use(texture, &item);
        /* Godot gives a polygon its region in texels. */
        item.region[2] = (float)texture->texture->image.width;
        item.region[3] = (float)texture->texture->image.height;
    }
    return !polygon->mesh.index_count || canvas_list_add(list, &item, err);
}

const struct canvas_class polygon_2d_class = {load, release, add};
