#include "renderer/scene/rectangle_subject.h"

#include "renderer/image/coverage.h"
#include "renderer/scene/tiles.h"

#include <cglm/cglm.h>

struct rectangle_subject {
    struct subject subject;
    struct rectangle_use use;
    struct placement place;
    struct mesh tiles; /* the parts where something may be drawn */
};

/* The largest of the main texture's aspect that fits within the margin, centred. */
static struct placement place_rectangle(const struct staging *staging, const struct texture *main) {
    float width = (float)(staging->width - 2 * staging->margin);
    float height = (float)(staging->height - 2 * staging->margin);
    if (main) {
        float across = (float)main->image.width, down = (float)main->image.height;
        float scale = fminf(width / across, height / down);
        width = across * scale;
        height = down * scale;
    }
    return (struct placement){((float)staging->width - width) / 2,
                              ((float)staging->height - height) / 2, width, height};
}

/* Mipmaps and wrapping read texels far from a pixel's own. */
static bool draws_only_on_ink(const struct rectangle_use *use) {
    const struct render_state *state = &use->material->state;
    return use->main.texture && !texture_plays(use->main.texture) && state->skips_clear_texels &&
           !state->moves_vertices && use->main.filter <= FILTER_LINEAR &&
           use->main.repeat != REPEAT_ENABLED;
}

static bool build_tiles(struct rectangle_subject *self, struct error *err) {
    struct slot *main = &self->use.main;
    struct texture *ink = draws_only_on_ink(&self->use) ? main->texture : NULL;
    struct placement at = self->place;
    /* At one texel to a pixel, filtering would only cost time. */
    if (ink && at.width == (float)ink->image.width && at.x == floorf(at.x) && at.y == floorf(at.y))
        main->filter = FILTER_NEAREST;
    return (!ink || coverage_find(ink, err)) &&
           tiles_build(at, ink, self->use.material->state.has_flat_varyings, &self->tiles, err);
}

static bool update(struct subject *subject, struct viewport *viewport, struct moment moment,
                   struct error *err) {
    struct rectangle_subject *self = (struct rectangle_subject *)subject;
    struct canvas_list *canvas = &viewport->canvas;
    struct canvas_item item = canvas_item_defaults();
    item.mesh = &self->tiles;
    item.material = self->use.material;
    glm_translate_make(item.transform, (vec3){self->place.x, self->place.y, 0});
    animated_floats(&self->use.staging->modulate, moment.u, item.modulate);
    item.main = self->use.main;
    canvas->screen_only = self->use.main_is_screen ? self->use.main.texture : NULL;
    canvas->screen_only_at = self->place;
    return canvas_list_add(canvas, &item, err);
}

static void release(struct subject *subject) {
    mesh_release(&((struct rectangle_subject *)subject)->tiles);
}

static bool find_pen(const struct subject *subject, struct moment moment, float pen[2]) {
    const struct rectangle_subject *self = (const struct rectangle_subject *)subject;
    const struct texture *main = self->use.main.texture;
    if (!main || !main->pen_count)
        return false;
    double written = self->use.written(self->use.material, moment.u);
    size_t low = 0, high = main->pen_count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(main->pen[middle].at <= written ? &low : &high) = middle;
    }
    struct pen_position from = main->pen[low], to = main->pen[high];
    float share = to.at > from.at ? ((float)written - from.at) / (to.at - from.at) : 1;
    share = CLAMPED(share, 0, 1);
    float scale = self->place.width / (float)main->image.width;
    pen[0] = self->place.x + (from.x + (to.x - from.x) * share) * scale;
    pen[1] = self->place.y + (from.y + (to.y - from.y) * share) * scale;
    return true;
}

struct subject *rectangle_subject_create(struct rectangle_use use, struct arena *arena,
                                         struct error *err) {
    struct rectangle_subject *self = arena_alloc(arena, 1, sizeof *self);
    if (!self) {
        (void)fail_memory(err);
        return NULL;
    }
    *self = (struct rectangle_subject){
        {update, release, find_pen}, use, place_rectangle(use.staging, use.main.texture)};
    if (build_tiles(self, err))
        return &self->subject;
    release(&self->subject);
    return NULL;
}
