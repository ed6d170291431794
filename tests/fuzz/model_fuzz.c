/* The readers of glTF, OBJ with its MTL, PLY and STL, and then posing and merging. The seeds have a
 * file of each format. */
#include "renderer/files/tree.h"
#include "renderer/model/formats.h"
#include "renderer/model/merge.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

/* Assimp and Draco are not built with the sanitizers, and their faults cost one confined worker. */
static bool is_for_a_library(struct bytes file) {
    static const char *const marks[] = {"FBX", "COLLADA", "draco"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (memmem(file.data, file.size, marks[i], strlen(marks[i])))
            return true;
    return false;
}

static bool play(struct model *model, struct error *err) {
    struct model_pose *pose = model_pose_create(model, err);
    struct mesh mesh = {0};
    bool ok = pose;
    for (int i = -1; ok && i < LESSER(model->clip_count, 2); i++) {
        if (i >= 0)
            model_pose_play(pose, &model->clips[i], 0.7);
        model_pose_update(pose);
        ok = merge_pose(pose, merge_fit(pose), true, &mesh, err);
    }
    mesh_release(&mesh);
    model_pose_destroy(pose);
    return ok;
}

/* The one file that an input can name is itself, as "self". */
struct self_tree {
    struct file_tree tree;
    struct bytes input;
};

static bool list_self(struct file_tree *tree, struct error *err) {
    return tree_add(tree, "self", 0, err);
}

static bool read_self(struct file_tree *tree, const struct tree_entry *entry, size_t most,
                      struct file *file, struct error *err) {
    (void)entry, (void)most, (void)err;
    file->bytes = ((struct self_tree *)tree)->input;
    return true;
}

static struct files *files_of(struct bytes input, const struct limits *limits) {
    static const struct tree_kind kind = {list_self, read_self};
    struct files *files = files_create(limits);
    struct self_tree *self = calloc(1, sizeof *self);
    if (!files || !self)
        abort();
    *self = (struct self_tree){{&kind}, input};
    if (!files_add(files, &self->tree, &(struct error){0}))
        abort();
    return files;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct model_options options = {.limits = limits_defaults()};
    options.materials = options.textures = options.tangents = size % 2;
    options.limits.triangles = options.limits.image_pixels = 2000;
    struct buffer input = {0};
    struct error err = {0};
    if (buffer_append(&input, data, size) && !is_for_a_library(buffer_bytes(&input))) {
        struct files *files = files_of(buffer_bytes(&input), &options.limits);
        struct model *model = model_import(&(struct file){"res://self", buffer_bytes(&input)},
                                           files, &options, &(struct warnings){0}, &err);
        expect_reason(model && play(model, &err), &err);
        model_destroy(model);
        files_destroy(files);
    }
    buffer_release(&input);
    return 0;
}
