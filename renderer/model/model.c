#include "renderer/model/model.h"

#include <stdlib.h>
#include <string.h>

void model_destroy(struct model *model) {
    if (!model)
        return;
    for (int i = 0; i < model->surface_count; i++) {
        mesh_release(&model->surfaces[i].mesh);
        free(model->surfaces[i].influences);
        free(model->surfaces[i].morphs);
    }
    for (int i = 0; i < model->texture_count; i++)
        texture_release(model->textures[i]);
    free(model->nodes);
    free(model->surfaces);
    free(model->skins);
    free(model->materials);
    free(model->textures);
    free(model->weights);
    arena_release(&model->arena);
    free(model);
}

static size_t surface_size(const struct surface *surface) {
    const struct mesh *mesh = &surface->mesh;
    size_t vertex = sizeof *mesh->vertices +
                    (size_t)surface->influence_count * sizeof *surface->influences +
                    (size_t)surface->morph_count * sizeof *surface->morphs;
    return sizeof *surface + mesh->vertex_count * vertex +
           mesh->index_count * sizeof *mesh->indices + mesh->gpu.size;
}

size_t model_size(const struct model *model) {
    size_t size = model->arena_size + (size_t)model->node_count * sizeof *model->nodes +
                  (size_t)model->material_count * sizeof *model->materials +
                  (size_t)model->weight_count * sizeof *model->weights;
    for (int i = 0; i < model->surface_count; i++)
        size += surface_size(&model->surfaces[i]);
    for (int i = 0; i < model->texture_count; i++)
        size += texture_size(model->textures[i]);
    return size;
}

int model_find_clip(const struct model *model, const char *name) {
    for (int i = 0; i < model->clip_count; i++)
        if (strcmp(model->clips[i].name, name) == 0)
            return i;
    return NO_INDEX;
}
