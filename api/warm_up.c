#include "api/warm_up.h"

/* One triangle, with a place for its material's members. */
EMBED_FILE(triangle, "api/warm_up.gltf.in");

/* llvmpipe has other code for a texture or a target whose sides are powers of two. */
#define SQUARE "\"width\": 32, \"height\": 32"
#define WIDE "\"width\": 48, \"height\": 24"
#define INK "\"textures\": {\"main\": {\"text\": \"I\"}}"
#define TEXTURED "\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}}"
#define BOTH_SIDES "\"doubleSided\": true"

static const struct {
    const char *job;
    const char *material; /* of the triangle, if that is the job's mesh */
} steps[] = {
    {WIDE ", \"effect\": \"signature\", " INK},
    {WIDE ", \"effect\": \"signature\", " INK ", \"background\": \"white\""},
    {SQUARE ", \"effect\": \"comic\", \"mesh\": \"box\""},
    {SQUARE, TEXTURED},
    {WIDE, ""},
    {SQUARE, TEXTURED ", " BOTH_SIDES},
    {SQUARE, BOTH_SIDES},
    {WIDE ", \"effect\": \"texture\", " INK},
    {WIDE ", \"effect\": \"halftone\", " INK},
};

int warm_up_step_count(void) {
    return COUNT_OF(steps);
}

static bool add_part(struct request *request, const char *name, bool is_file, const char *format,
                     const char *text, struct error *err) {
    struct request_part *part = request_add(request, name, is_file, err);
    return part && (buffer_printf(&part->data, format, text) || fail_memory(err));
}

bool warm_up(struct render_context *context, int step, struct error *err) {
    const char *material = steps[step].material;
    struct request request = {0};
    struct render *render = NULL;
    struct buffer piece = {0};
    if (add_part(&request, "job", false, "{%s}", steps[step].job, err) &&
        (!material || add_part(&request, "mesh", true, triangle, material, err)))
        render = render_prepare(context, &request, err);
    bool ok = render && render_step(render, 0, &piece, err);
    buffer_release(&piece);
    render_destroy(render);
    request_release(&request);
    return ok;
}
