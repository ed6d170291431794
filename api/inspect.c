#include "api/inspect.h"

#include "api/describe.h"
#include "api/field/json.h"
#include "renderer/godot/material_holder.h"
#include "renderer/program/permutation.h"

/* Where it stands in the first frame, so that a client can orbit from the automatic one. */
static void add_camera(cJSON *reply, const struct scene *scene) {
    double position[3], target[3];
    shot_eye(&scene->shot, &scene->staging.camera, 0, position, target);
    cJSON *camera = cJSON_AddObjectToObject(reply, "camera");
    if (camera) {
        cJSON_AddItemToObjectCS(camera, "position", cJSON_CreateDoubleArray(position, 3));
        cJSON_AddItemToObjectCS(camera, "target", cJSON_CreateDoubleArray(target, 3));
    }
}

/* With a material's own values where the shader's defaults would be. */
static void add_values(cJSON *reply, const struct material *material, struct arena *arena) {
    struct program program = *material->program;
    struct uniform *uniforms =
        arena_copy(arena, program.uniforms, (size_t)program.uniform_count * sizeof *uniforms);
    for (int i = 0; uniforms && i < program.uniform_count; i++)
        uniforms[i].defaults = material->values[i].keys[0].value;
    program.uniforms = uniforms ? uniforms : program.uniforms;
    describe_program(reply, &program);
}

/* Its GLSL is that for one directional light. */
static void add_material(cJSON *reply, const struct material *material, bool has_own_values) {
    const struct program *program = material->program;
    struct permutation usual = {.suns = 1, .switches = material->switches};
    struct arena arena = {0};
    const char *vertex = permutation_source(program, program->vertex_source, usual, &arena);
    const char *fragment = permutation_source(program, program->fragment_source, usual, &arena);
    if (has_own_values)
        add_values(reply, material, &arena);
    else
        describe_program(reply, program);
    cJSON *glsl = vertex && fragment ? cJSON_AddObjectToObject(reply, "glsl") : NULL;
    if (glsl) {
        json_add_text(glsl, "vertex", vertex);
        json_add_text(glsl, "fragment", fragment);
    }
    arena_release(&arena);
}

static cJSON *add_named(cJSON *list, const char *name) {
    cJSON *row = list ? cJSON_CreateObject() : NULL;
    if (cJSON_AddItemToArray(list, row))
        json_add_text(row, "name", name);
    return row;
}

/* Those of the `material`'s file, or else of the model. */
static void add_materials(cJSON *reply, const struct assembly *assembly) {
    const struct listed_material *first = assembly->materials;
    cJSON *materials = cJSON_AddArrayToObject(reply, "materials");
    for (const struct listed_material *each = first; each; each = each->next)
        json_add_text(add_named(materials, each->name), "type", each->type);
    for (int i = 0; !first && assembly->model && i < assembly->model->material_count; i++)
        add_named(materials, assembly->model->materials[i].name);
}

static void add_model(cJSON *reply, const struct model *model) {
    cJSON *animations = cJSON_AddArrayToObject(reply, "animations");
    for (const struct clip *clip = model->clips; clip < model->clips + model->clip_count; clip++)
        cJSON_AddNumberToObject(add_named(animations, clip->name), "duration", clip->seconds);
    cJSON *nodes = cJSON_AddArrayToObject(reply, "nodes");
    for (const struct node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        cJSON *row = add_named(nodes, node->name);
        json_add_text(row, "type",
                      node->surface_count ? "mesh"
                      : node->is_joint    ? "joint"
                                          : "node");
        if (node->parent != NO_INDEX)
            cJSON_AddNumberToObject(row, "parent", node->parent);
    }
}

static void add_nodes(cJSON *list, const struct scene_node *node, int parent, int *count) {
    cJSON *row = add_named(list, node->name);
    int own = (*count)++;
    json_add_text(row, "type", node->resource->type);
    if (parent != NO_INDEX)
        cJSON_AddNumberToObject(row, "parent", parent);
    for (const struct scene_node *child = node->first_child; child; child = child->next_sibling)
        add_nodes(list, child, own, count);
}

static void add_tree(cJSON *reply, const struct scene_tree *tree) {
    cJSON *animations = cJSON_AddArrayToObject(reply, "animations");
    for (const struct scene_clip *clip = tree->clips; clip; clip = clip->next) {
        cJSON *row = add_named(animations, clip->name);
        /* One in a file of its own is read only to be played. */
        const struct variant *value = clip->animation;
        const struct resource *inner =
            variant_is(value, VARIANT_REFERENCE) ? value->reference->inner : NULL;
        if (inner)
            cJSON_AddNumberToObject(row, "duration", resource_number(inner, "length", 1));
    }
    add_nodes(cJSON_AddArrayToObject(reply, "nodes"), tree->root, NO_INDEX, &(int){0});
}

static void add_drawing(cJSON *reply, const struct assembly *assembly) {
    if (assembly->material)
        add_material(reply, assembly->material, assembly->materials != NULL);
    if (assembly->scene.subject->has_world && scene_uses_staged_camera(&assembly->scene))
        add_camera(reply, &assembly->scene);
    if (assembly->model || assembly->materials)
        add_materials(reply, assembly);
    if (assembly->model)
        add_model(reply, assembly->model);
    if (assembly->tree.root)
        add_tree(reply, &assembly->tree);
}

static void add_layers(cJSON *reply, const struct assembly *assembly) {
    cJSON *layers = cJSON_AddArrayToObject(reply, "layers");
    for (int i = 0; layers && i < assembly->stack.count; i++) {
        cJSON *row = cJSON_CreateObject();
        if (cJSON_AddItemToArray(layers, row))
            add_drawing(row, &assembly->layers[i]);
    }
}

bool inspect_write(const struct assembly *assembly, const struct warnings *warnings,
                   struct buffer *json, struct error *err) {
    const struct output_plan *plan = &assembly->plan;
    cJSON *reply = cJSON_CreateObject();
    cJSON_AddNumberToObject(reply, "width", plan->width);
    cJSON_AddNumberToObject(reply, "height", plan->height);
    cJSON_AddNumberToObject(reply, "frames", plan->frame_count);
    cJSON_AddNumberToObject(reply, "fps", plan->fps);
    json_add_text(reply, "format", output_format_names[plan->format]);
    add_drawing(reply, assembly);
    if (assembly->stack.count)
        add_layers(reply, assembly);
    cJSON *list = cJSON_AddArrayToObject(reply, "warnings");
    for (int i = 0; i < warnings->count; i++)
        json_add_text(list, NULL, warnings->text[i]);
    return json_finish(reply, json, err);
}
