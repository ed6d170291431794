/* What the importer changes in the model itself, before any node is made. */
#include "renderer/godot/import_pixels.h"
#include "renderer/godot/importer/import.h"
#include "renderer/mesh/vector.h"
#include "renderer/model/transform.h"

#include <cglm/struct.h>

void import_move_surfaces(struct model *model, vec3s scale, vec3s offset) {
    for (struct surface *surface = model->surfaces;
         surface < model->surfaces + model->surface_count; surface++) {
        struct mesh *mesh = &surface->mesh;
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            float *position = mesh->vertices[i].position;
            vector_store(position,
                         glms_vec3_add(glms_vec3_mul(vector_load(position), scale), offset));
        }
        for (size_t i = 0; i < mesh->vertex_count * (size_t)surface->morph_count; i++) {
            float *position = surface->morphs[i].position;
            vector_store(position, glms_vec3_mul(vector_load(position), scale));
        }
    }
}

void import_resize(struct model *model, float scale) {
    import_move_surfaces(model, glms_vec3_broadcast(scale), glms_vec3_zero());
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < model->node_count; i++)
            model->nodes[i].rest.translation[axis] *= scale;
        for (int i = 0; i < model->skin_count; i++)
            for (int k = 0; k < model->skins[i].joint_count; k++)
                model->skins[i].joints[k].inverse_bind[12 + axis] *= scale;
    }
}

static void turn_track(struct draft *draft, struct track *track, versors turn) {
    size_t count = (size_t)track->key_count * (track->interpolation == TRACK_CUBIC ? 3 : 1);
    float *values = draft_alloc(draft, count, (size_t)track->width * sizeof *values);
    for (size_t i = 0; values && i < count; i++) {
        const float *from = track->values + i * (size_t)track->width;
        if (track->path == PATH_TRANSLATION)
            vector_store(values + 3 * i, glms_quat_rotatev(turn, vector_load(from)));
        else
            memcpy(values + 4 * i,
                   glms_quat_mul(turn, glms_quat_init(from[0], from[1], from[2], from[3])).raw,
                   sizeof(versor));
    }
    track->values = values ? values : track->values;
}

static void turn_top_nodes(struct import *import, const double *rotation) {
    struct model *model = import->model;
    struct trs turned = TRS_IDENTITY;
    memcpy(turned.rotation, rotation, sizeof turned.rotation);
    struct transform outer = transform_from_trs(&turned);
    for (struct node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        if (node->parent != 0)
            continue;
        struct transform place = transform_from_trs(&node->rest);
        place = transform_combine(&outer, &place);
        node->rest = transform_to_trs(&place);
    }
    versors turn = glms_quat_normalize(glms_quat_init((float)rotation[0], (float)rotation[1],
                                                      (float)rotation[2], (float)rotation[3]));
    for (struct clip *clip = model->clips; clip < model->clips + model->clip_count; clip++)
        for (struct track *track = clip->tracks; track < clip->tracks + clip->track_count; track++)
            if (model->nodes[track->node].parent == 0 && track->path <= PATH_ROTATION)
                turn_track(&import->draft, track, turn);
}

/* Such a file's reader gives each material of a mesh a nameless node. Godot has one for all. */
static void join_parts(struct import *import) {
    struct model *model = import->model;
    for (int i = 1; i < model->node_count; i++) {
        struct node *part = &model->nodes[i], *whole = &model->nodes[part->parent];
        if (*part->name || !part->surface_count || part->skin != NO_INDEX || part->weight_count ||
            part->parent == 0)
            continue;
        if (!whole->surface_count)
            whole->first_surface = part->first_surface;
        if (whole->first_surface + whole->surface_count != part->first_surface)
            continue;
        whole->surface_count += part->surface_count;
        import->nodes[i].is_part_of_parent = true;
    }
}

double import_dissolve_root(struct import *import) {
    struct model *model = import->model;
    if (!model->has_root || model->nodes->surface_count)
        return 1;
    struct trs root = model->nodes->rest;
    model->nodes->rest = TRS_IDENTITY;
    import->nodes->is_part_of_parent = true;
    turn_top_nodes(import, root.rotation);
    join_parts(import);
    return root.scale[0];
}

bool import_textures(struct import *import) {
    enum { DISCARD, EXTRACT };
    struct model *model = import->model;
    int handling = resource_int(import->settings, "params/gltf/embedded_image_handling", EXTRACT);
    for (int i = 0; handling == DISCARD && i < model->material_count; i++)
        for (int k = 0; k < STANDARD_TEXTURE_COUNT; k++)
            model->materials[i].standard.maps[k].texture = NULL;
    for (int i = 0; handling == EXTRACT && i < model->texture_count; i++)
        if (!image_narrow(&model->textures[i]->image, import->err) ||
            !import_pixels(NULL, model->textures[i], import->err))
            return false;
    return true;
}
