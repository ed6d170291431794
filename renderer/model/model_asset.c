#include "renderer/model/model_asset.h"

#include "renderer/assets/assets.h"

struct model_input {
    const struct file *file;
    struct model_options options;
};

static size_t size_of(const void *model) {
    return model_size(model);
}

static void destroy(void *model) {
    model_destroy(model);
}

const struct cache_kind model_kind = {"model", size_of, destroy};

static void *make(struct assets *assets, const void *input, struct error *err) {
    const struct model_input *model = input;
    /* A new model takes the memory of those that came only once. */
    cache_trim_unproven(assets->cache, 0);
    return model_import(model->file, assets->files, &model->options, assets->warnings, err);
}

struct model *assets_model_file(struct assets *assets, const struct file *file,
                                struct model_options options, struct error *err) {
    options.limits = *assets->limits;
    options.assets = assets;
    const bool choices[] = {options.materials, options.textures, options.may_be_empty,
                            options.tangents};
    struct cache_key key;
    cache_key_start(&key, &model_kind);
    cache_key_add_file(&key, file);
    cache_key_add_bytes(&key, choices, sizeof choices);
    return assets_get(assets, &key, make, &(struct model_input){file, options}, err);
}
