/* assets_picture(): a job's texture with its sampling, and what is known of its texels. */
#include "api/load/job_assets.h"
#include "api/load/job_texture.h"

#include <string.h>

static size_t picture_bytes(const void *value) {
    return picture_size(value);
}

static void destroy_picture(void *value) {
    picture_destroy(value);
}

static const struct cache_kind kind = {"picture", picture_bytes, destroy_picture};

struct recipe {
    struct field field;
    int width, height;
};

static void *make_picture(struct assets *assets, const void *input, struct error *err) {
    const struct recipe *recipe = input;
    struct slot slot = {0};
    if (!job_texture_load(assets, recipe->field, recipe->width, recipe->height, &slot, err) ||
        !job_texture_check_shape(recipe->field, &slot, SAMPLER_2D, err))
        return NULL;
    if (!slot.texture) {
        field_error(recipe->field, err, ERR_BAD_FILE, "cannot be drawn");
        return NULL;
    }
    struct texture view = texture_view(slot.texture);
    view.filter = slot.filter;
    view.repeat = slot.repeat;
    view.writing_seconds = slot.texture->writing_seconds;
    size_t pen_size = slot.texture->pen_count * sizeof *view.pen;
    if (pen_size && (view.pen = malloc(pen_size))) {
        memcpy(view.pen, slot.texture->pen, pen_size);
        view.pen_count = slot.texture->pen_count;
    }
    return picture_create(&view, err);
}

struct picture *assets_picture(struct assets *assets, struct job *job, struct field texture,
                               int width, int height, struct error *err) {
    (void)job;
    struct cache_key key;
    cache_key_start(&key, &kind);
    cache_key_add_json(&key, texture.value);
    cache_key_add_number(&key, width);
    cache_key_add_number(&key, height);
    return assets_get_field(assets, texture.path, &key, make_picture,
                            &(struct recipe){texture, width, height}, err);
}
