#include "renderer/model/complete.h"

#include "renderer/base/memory.h"
#include "renderer/mesh/corners.h"
#include "renderer/model/transform.h"

static size_t count_primitives(const struct mesh *mesh) {
    return mesh->index_count / primitive_corners(mesh->primitive);
}

static bool check_size(const struct reader *reader) {
    const struct model *model = reader->model;
    int64_t count = 0;
    for (int i = 0; i < model->node_count; i++) {
        const struct node *node = &model->nodes[i];
        for (int k = 0; k < node->surface_count; k++)
            count += (int64_t)count_primitives(&model->surfaces[node->first_surface + k].mesh);
        if (!reader_check_triangles(reader, count))
            return false;
    }
    return count || reader->options->may_be_empty ||
           fail(reader->err, ERR_NOTHING_TO_DRAW,
                "the %s file has no triangles, lines or points; export it with its meshes",
                reader->format);
}

/* Without normals they cannot be lit. `copies` has 1 + the index of each material's, or 0. */
static bool give_unlit_material(struct reader *reader, struct surface *surface, int *copies) {
    struct model *model = reader->model;
    int original = surface->material;
    if (!copies[original]) {
        struct model_material *copy = reader_add_material(reader, model->materials[original].name);
        if (!copy)
            return false;
        *copy = model->materials[original];
        copy->standard.shading_mode = SHADING_UNSHADED;
        copies[original] = model->material_count;
    }
    surface->material = copies[original] - 1;
    return true;
}

static bool give_plain_material(struct reader *reader) {
    struct model *model = reader->model;
    int plain = NO_INDEX;
    for (int i = 0; i < model->surface_count; i++) {
        struct surface *surface = &model->surfaces[i];
        if (surface->material == NO_INDEX && plain == NO_INDEX) {
            plain = model->material_count;
            if (!reader_add_material(reader, ""))
                return false;
            model->materials[plain].is_stand_in = true;
        }
        if (surface->material == NO_INDEX)
            surface->material = plain;
        model->materials[surface->material].standard.vertex_color_use_as_albedo |=
            surface->has_colors;
    }
    return true;
}

static bool give_materials(struct reader *reader) {
    if (!give_plain_material(reader))
        return false;
    struct model *model = reader->model;
    int *copies = memory_array((size_t)model->material_count, sizeof *copies, reader->err);
    bool ok = copies;
    for (int i = 0; ok && i < model->surface_count; i++) {
        struct surface *surface = &model->surfaces[i];
        if (surface->mesh.primitive != PRIMITIVE_TRIANGLES && !surface->has_own_normals)
            ok = give_unlit_material(reader, surface, copies);
    }
    free(copies);
    return ok;
}

static bool check_skins(const struct reader *reader) {
    struct model *model = reader->model;
    for (int i = 0; i < model->node_count; i++) {
        const struct node *node = &model->nodes[i];
        for (int k = 0; node->skin != NO_INDEX && k < node->surface_count; k++)
            if (model->surfaces[node->first_surface + k].joint_count >
                (uint32_t)model->skins[node->skin].joint_count)
                return reader_fail(reader, "a vertex names a joint that its skin lacks");
    }
    for (int i = 0; i < model->skin_count; i++)
        for (int k = 0; k < model->skins[i].joint_count; k++)
            model->nodes[model->skins[i].joints[k].node].is_joint = true;
    return true;
}

static bool may_show(const struct surface *surface, const struct transform *place) {
    if (surface->mesh.primitive != PRIMITIVE_TRIANGLES || surface->influences || surface->morphs)
        return true;
    struct transform turn = transform_for_normals(place);
    for (size_t i = 0; i < surface->mesh.index_count; i += 3)
        if (!vector_is_zero(transform_direction(&turn, corners_area(&surface->mesh, i).raw)))
            return true;
    return false;
}

static bool is_finite(const struct transform *place) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            if (!(fabs(place->rows[row][column]) <= FLT_MAX))
                return false;
    return true;
}

static bool check_places(const struct reader *reader, struct transform *places) {
    const struct model *model = reader->model;
    bool shows = model->clip_count || reader->options->may_be_empty;
    for (int i = 0; i < model->node_count; i++) {
        const struct node *node = &model->nodes[i];
        places[i] = transform_from_trs(&node->rest);
        if (node->parent != NO_INDEX)
            places[i] = transform_combine(&places[node->parent], &places[i]);
        if (node->surface_count && !is_finite(&places[i]))
            return reader_fail(reader, "the transform of node \"%.80s\" is NaN or infinite",
                               node->name);
        for (int k = 0; !shows && k < node->surface_count; k++)
            shows = may_show(&model->surfaces[node->first_surface + k], &places[i]);
    }
    return shows || fail(reader->err, ERR_NOTHING_TO_DRAW,
                         "the mesh has no triangles with any area; look for a scale of zero");
}

bool complete_model(struct reader *reader) {
    struct model *model = reader->model;
    bool ok = check_size(reader) && give_materials(reader);
    for (int i = 0; ok && i < model->surface_count; i++)
        ok = complete_vertices(reader, &model->surfaces[i]);
    if (!ok || !check_skins(reader))
        return false;
    struct transform *places = memory_array((size_t)model->node_count, sizeof *places, reader->err);
    ok = places && check_places(reader, places);
    free(places);
    return ok;
}
