#include "renderer/godot/scene/canvas_quad.h"

#include "renderer/godot/texture.h"
#include "renderer/scene/tiles.h"

#include <cglm/struct.h>
#include <string.h>

bool canvas_texture_load(struct assets *assets, const struct variant *value,
                         struct canvas_texture **list, struct error *err) {
    const struct resource *resource = NULL;
    if (!resource_follow(assets, value, &resource, err))
        return false;
    if (!resource)
        return true;
    struct canvas_texture *loaded = arena_alloc(&assets->arena, 1, sizeof *loaded);
    if (!loaded)
        return fail_memory(err);
    int filter = resource_int(resource, "texture_filter", 0);
    int repeat = resource_int(resource, "texture_repeat", 0);
    *loaded = (struct canvas_texture){
        .reference = value->reference,
        .clips_filter = resource_bool(resource, "filter_clip", false),
        .filter = (enum texture_filter)CLAMPED(filter, 0, FILTER_LINEAR_MIPMAP_ANISOTROPIC),
        .repeat = (enum texture_repeat)CLAMPED(repeat, 0, REPEAT_MIRRORED),
        .next = *list};
    *list = loaded;
    if (!texture_of_resource(assets, resource, &loaded->texture, err))
        return false;
    /* An empty one is a white texel, which is what a sampler reads of a texture with no pixels. */
    static struct texture blank = {.image = {.width = 1, .height = 1}};
    if (!loaded->texture && resource_is(resource, "CanvasTexture"))
        loaded->texture = &blank;
    return true;
}

bool canvas_texture_load_keyed(struct assets *assets, const struct scene_node *node,
                               struct canvas_texture **list, struct error *err) {
    for (const struct override *each = node->overrides; each; each = each->next) {
        size_t count = strcmp(each->name, "texture") == 0 ? variant_length(each->choices) : 0;
        for (size_t i = 0; i < count; i++)
            if (!canvas_texture_load(assets, variant_item(each->choices, i), list, err))
                return false;
    }
    return canvas_texture_load(assets, node_value(node, "texture"), list, err);
}

const struct canvas_texture *canvas_texture_find(const struct canvas_texture *list,
                                                 const struct variant *value) {
    for (; list && variant_is(value, VARIANT_REFERENCE); list = list->next)
        if (list->reference == value->reference)
            return list->texture && list->texture->shape == SAMPLER_2D ? list : NULL;
    return NULL;
}

vec2s canvas_texture_size(const struct canvas_texture *texture) {
    struct texture_layout layout =
        texture ? texture_layout(texture->texture) : (struct texture_layout){0};
    return (vec2s){{layout.width, layout.height}};
}

void canvas_texture_use(const struct canvas_texture *texture, struct canvas_item *item) {
    item->main.texture = texture->texture;
    if (texture->filter)
        item->main.filter = texture->filter;
    if (texture->repeat)
        item->main.repeat = texture->repeat;
}

bool canvas_quad_load(struct assets *assets, struct canvas_node *self, struct error *err) {
    struct canvas_quad *quad = self->loaded = arena_alloc(&assets->arena, 1, sizeof *quad);
    return quad ? canvas_texture_load_keyed(assets, self->node, &quad->textures, err)
                : fail_memory(err);
}

void canvas_quad_release(struct canvas_node *self) {
    gpu_copy_release(&((struct canvas_quad *)self->loaded)->mesh.gpu);
}

/* A part of an atlas shows nothing of the rest, so the picture shrinks to it. */
static void cut_to(struct quad_picture *picture, int axis, float start, float length) {
    float *source = picture->source.raw + axis, *place = picture->place.raw + axis;
    float from = fmaxf(source[0], start);
    float kept = fmaxf(fminf(source[0] + source[2], start + length) - from, 0);
    float scale = place[2] / source[2], before = from - source[0];
    place[0] += (picture->flips[axis] ? source[2] - kept - before : before) * scale;
    place[2] = kept * scale;
    source[0] = from;
    source[2] = kept;
}

/* Gives the source in the image's UV. */
static vec4s find_region(struct quad_picture *picture) {
    const struct texture *texture = picture->texture->texture;
    struct texture_layout layout = texture_layout(texture);
    struct texture_rect place = layout.place, texels = layout.region;
    vec2s image = {{(float)texture->image.width, (float)texture->image.height}};
    if (texels.width < image.x || texels.height < image.y || place.width < layout.width ||
        place.height < layout.height) {
        cut_to(picture, 0, place.x, place.width);
        cut_to(picture, 1, place.y, place.height);
    }
    vec4s source = picture->source;
    float across = texels.width / place.width, down = texels.height / place.height;
    return (vec4s){{(texels.x + (source.x - place.x) * across) / image.x,
                    (texels.y + (source.y - place.y) * down) / image.y, source.z * across / image.x,
                    source.w * down / image.y}};
}

/* As in Godot, a flip moves the corners and leaves their UVs. */
static void shape(struct canvas_quad *quad, const struct quad_picture *picture, vec4s region,
                  const struct material *material) {
    struct vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const bool is_far[2] = {i >= 2, i == 1 || i == 2};
        corners[i] = (struct vertex){.color = {1, 1, 1, 1}};
        for (int axis = 0; axis < 2; axis++) {
            const float *place = picture->place.raw + axis, *uv = region.raw + axis;
            corners[i].position[axis] =
                place[0] + (is_far[axis] != picture->flips[axis] ? place[2] : 0);
            corners[i].uv[axis] = uv[0] + (is_far[axis] ? uv[2] : 0);
        }
        quad->mesh.revision += !glm_vec2_eqv(corners[i].position, quad->corners[i].position) ||
                               !glm_vec2_eqv(corners[i].uv, quad->corners[i].uv);
    }
    memcpy(quad->corners, corners, sizeof corners);
    memcpy(quad->indices, tiles_corner_order(material->state.has_flat_varyings),
           sizeof quad->indices);
    quad->mesh = (struct mesh){quad->corners,
                               COUNT_OF(corners),
                               quad->indices,
                               COUNT_OF(quad->indices),
                               .revision = quad->mesh.revision,
                               .gpu = quad->mesh.gpu};
}

static void clip_filter(struct canvas_item *item, vec4s region) {
    const struct image *image = &item->main.texture->image;
    float x = 0.5F / (float)image->width, y = 0.5F / (float)image->height;
    glm_vec4_copy(
        (vec4){region.x + x, region.y + y, region.x + region.z - x, region.y + region.w - y},
        item->uv_limits);
}

bool canvas_quad_add(struct canvas_quad *quad, struct quad_picture picture, struct canvas_item item,
                     struct canvas_list *list, struct error *err) {
    for (int axis = 0; axis < 2; axis++) {
        picture.flips[axis] ^= picture.place.raw[axis + 2] < 0;
        picture.place.raw[axis + 2] = fabsf(picture.place.raw[axis + 2]);
        picture.source.raw[axis + 2] = fabsf(picture.source.raw[axis + 2]);
    }
    vec4s region = picture.texture ? find_region(&picture) : (vec4s){{0, 0, 1, 1}};
    if (!(picture.place.z > 0 && picture.place.w > 0))
        return true;
    shape(quad, &picture, region, item.material);
    item.mesh = &quad->mesh;
    if (picture.texture) {
        canvas_texture_use(picture.texture, &item);
        if (picture.clips_filter || picture.texture->clips_filter)
            clip_filter(&item, region);
    }
    glm_vec4_mul(region.raw, (vec4){1, 1, picture.flips[0] ? -1 : 1, picture.flips[1] ? -1 : 1},
                 item.region);
    return canvas_list_add(list, &item, err);
}
