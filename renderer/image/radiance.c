#include "renderer/image/radiance.h"

#include "renderer/base/arena.h"

#include <cglm/cglm.h>

enum { LEVELS = 7, MOST_SAMPLES = 256 };

struct map {
    int side;
    vec4 *texels;
};

/* Rougher layers are smoother, so they are worked out at fewer texels, from more samples. */
static const struct {
    int side, samples;
} layers[RADIANCE_LAYERS] = {[3] = {65, 16}, {49, 48}, {33, 96}, {21, 192}, {17, MOST_SAMPLES}};

void radiance_direction(int x, int y, int side, vec3 direction) {
    float u = 2 * (float)x / (float)(side - 1) - 1, v = 2 * (float)y / (float)(side - 1) - 1;
    float up = 1 - fabsf(u) - fabsf(v);
    direction[0] = up >= 0 ? u : copysignf(1 - fabsf(v), u);
    direction[1] = up;
    direction[2] = up >= 0 ? v : copysignf(1 - fabsf(u), v);
    glm_vec3_normalize(direction);
}

/* `u` and `v` run from 0 to 1. */
static void read_at(struct map map, float u, float v, vec4 light) {
    float x = u * (float)(map.side - 1), y = v * (float)(map.side - 1);
    int left = LESSER((int)x, map.side - 2), top = LESSER((int)y, map.side - 2);
    vec4 *corner = map.texels + top * map.side + left, upper, lower;
    glm_vec4_lerp(corner[0], corner[1], x - (float)left, upper);
    glm_vec4_lerp(corner[map.side], corner[map.side + 1], x - (float)left, lower);
    glm_vec4_lerp(upper, lower, y - (float)top, light);
}

static void read_toward(struct map map, const float *direction, vec4 light) {
    float sum = fabsf(direction[0]) + fabsf(direction[1]) + fabsf(direction[2]);
    float x = direction[0] / sum, z = direction[2] / sum;
    float u = direction[1] >= 0 ? x : copysignf(1 - fabsf(z), x);
    float v = direction[1] >= 0 ? z : copysignf(1 - fabsf(x), z);
    read_at(map, (u + 1) / 2, (v + 1) / 2, light);
}

/* Past an edge, the map goes on mirrored about that edge's middle. */
static float *texel_around(struct map map, int x, int y) {
    int last = map.side - 1;
    if (x < 0 || x > last) {
        x = x < 0 ? -x : 2 * last - x;
        y = last - y;
    }
    if (y < 0 || y > last) {
        y = y < 0 ? -y : 2 * last - y;
        x = last - x;
    }
    return map.texels[y * map.side + x];
}

static void halve(struct map from, struct map to) {
    for (int y = 0; y < to.side; y++)
        for (int x = 0; x < to.side; x++)
            for (int down = -1; down <= 1; down++)
                for (int across = -1; across <= 1; across++)
                    glm_vec4_muladds(texel_around(from, 2 * x + across, 2 * y + down),
                                     (float)((2 - abs(across)) * (2 - abs(down))) / 16,
                                     to.texels[y * to.side + x]);
}

struct lobe {
    vec3 directions[MOST_SAMPLES]; /* about +z, whose own z is also their weight */
    int levels[MOST_SAMPLES], count;
    float total;
};

/* GGX's reflections for a viewer on the normal (Karis, 2013), each read from the level whose texels
 * are as large as its share of the sphere (Krivanek and Colbert, 2008). */
static void sample_lobe(float roughness, int samples, struct lobe *lobe) {
    float width = powf(roughness, 4);
    float finest = 4 * GLM_PIf / (RADIANCE_SOURCE_SIDE * RADIANCE_SOURCE_SIDE);
    *lobe = (struct lobe){0};
    for (int i = 0; i < samples; i++) {
        float share = ((float)i + 0.5F) / (float)samples, turn = 2.399963F * (float)i;
        float square = (1 - share) / (1 + (width - 1) * share), up = 2 * square - 1;
        if (up <= 0)
            break;
        float density = width / (4 * GLM_PIf * glm_pow2(square * (width - 1) + 1));
        float level = roundf(log2f(1 / ((float)samples * density * finest)) / 2);
        float out = sqrtf(1 - up * up);
        glm_vec3_copy((vec3){out * cosf(turn), out * sinf(turn), up}, lobe->directions[i]);
        lobe->levels[lobe->count++] = (int)CLAMPED(level, 0, LEVELS - 1);
        lobe->total += up;
    }
}

static void blur(const struct map *levels, struct lobe *lobe, struct map to) {
    for (int i = 0; i < to.side * to.side; i++) {
        mat3 frame;
        radiance_direction(i % to.side, i / to.side, to.side, frame[2]);
        glm_vec3_crossn(fabsf(frame[2][1]) < 0.9999F ? GLM_YUP : GLM_ZUP, frame[2], frame[0]);
        glm_vec3_cross(frame[2], frame[0], frame[1]);
        for (int k = 0; k < lobe->count; k++) {
            vec3 direction;
            vec4 light;
            glm_mat3_mulv(frame, lobe->directions[k], direction);
            read_toward(levels[lobe->levels[k]], direction, light);
            glm_vec4_muladds(light, lobe->directions[k][2] / lobe->total, to.texels[i]);
        }
    }
}

static void store(struct map map, int layer, struct image *image) {
    for (int y = 0; y < RADIANCE_SIDE; y++)
        for (int x = 0; x < RADIANCE_SIDE; x++) {
            vec4 light;
            read_at(map, (float)x / (RADIANCE_SIDE - 1), (float)y / (RADIANCE_SIDE - 1), light);
            image_set(image, x, layer * RADIANCE_SIDE + y,
                      (struct color){light[0], light[1], light[2], 1});
        }
}

static bool create_map(struct map *map, int side, struct arena *arena, struct error *err) {
    *map = (struct map){side, arena_alloc(arena, (size_t)side * (size_t)side, sizeof(vec4))};
    return map->texels || fail_memory(err);
}

static bool fill_layers(vec4 *source, struct image *image, struct arena *arena, struct error *err) {
    struct map levels[LEVELS] = {{RADIANCE_SOURCE_SIDE, source}};
    for (int i = 1; i < LEVELS; i++) {
        if (!create_map(&levels[i], levels[i - 1].side / 2 + 1, arena, err))
            return false;
        halve(levels[i - 1], levels[i]);
    }
    for (int i = 0; i < RADIANCE_LAYERS; i++) {
        struct map map = levels[1];
        if (layers[i].samples) {
            struct lobe lobe;
            if (!create_map(&map, layers[i].side, arena, err))
                return false;
            sample_lobe(glm_pow2((float)i / (RADIANCE_LAYERS - 1)), layers[i].samples, &lobe);
            blur(levels, &lobe, map);
        }
        store(map, i, image);
    }
    return true;
}

bool radiance_filter(vec4 *source, struct texture *radiance, struct error *err) {
    /* One texel that is infinite, or no number, would spread over the rough layers. */
    for (int i = 0; i < RADIANCE_SOURCE_SIDE * RADIANCE_SOURCE_SIDE; i++)
        for (int c = 0; c < 4; c++)
            source[i][c] = source[i][c] > 0 ? LESSER(source[i][c], 65000) : 0;
    *radiance =
        (struct texture){.shape = SAMPLER_3D, .layers = RADIANCE_LAYERS, .mipmaps = MIPMAPS_NONE};
    struct arena arena = {0};
    bool ok = image_create(&radiance->image, RADIANCE_SIDE, RADIANCE_SIDE * RADIANCE_LAYERS,
                           IMAGE_HALF, err) &&
              fill_layers(source, &radiance->image, &arena, err);
    arena_release(&arena);
    return ok;
}
