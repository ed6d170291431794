#include "renderer/scene/tiles.h"

#include "renderer/image/coverage.h"

#include <string.h>

/* In frame pixels. Smaller tiles shade less that is empty, and cost more triangles. */
enum { TILE = 8 };

struct builder {
    struct placement rectangle;
    bool has_flat_varyings;
    struct buffer vertices, indices;
};

const uint32_t *tiles_corner_order(bool has_flat_varyings) {
    /* The diagonal is that of Godot's rectangles, which a moved vertex shows. In the first order UV
     * is rounded as in Godot, which hashes show; in the second, flat varyings come from its corner.
     */
    static const uint32_t orders[][TILE_INDICES] = {{1, 0, 2, 2, 0, 3}, {2, 1, 0, 3, 2, 0}};
    return orders[has_flat_varyings];
}

/* A part of the rectangle, in pixels from its corner. */
static void add_quad(struct builder *builder, float left, float top, float right, float bottom) {
    const uint32_t *corners = tiles_corner_order(builder->has_flat_varyings);
    uint32_t first = (uint32_t)(builder->vertices.size / sizeof(struct vertex));
    for (size_t i = 0; i < TILE_INDICES; i++)
        buffer_append(&builder->indices, &(uint32_t){first + corners[i]}, sizeof(uint32_t));
    for (int corner = 0; corner < 4; corner++) {
        float x = corner < 2 ? left : right, y = corner == 0 || corner == 3 ? top : bottom;
        struct vertex vertex = {
            .position = {x, y},
            .uv = {x / builder->rectangle.width, y / builder->rectangle.height},
            .color = {1, 1, 1, 1},
        };
        buffer_append(&builder->vertices, &vertex, sizeof vertex);
    }
}

/* One axis of the rectangle, cut where the frame's tiles meet. */
struct axis {
    float start, length;
    int texels;
};

static int tile_count(struct axis axis) {
    return (int)ceilf((axis.start + axis.length) / TILE);
}

static float tile_edge(struct axis axis, int tile) {
    return CLAMPED((float)(tile * TILE) - axis.start, 0, axis.length);
}

/* The cells whose texels a linear filter may read for the pixel centres of a tile. At one texel
 * to a pixel it reads no neighbours: weights below 1/1000 are too small to show. */
static void tile_cells(struct axis axis, int tile, int *first, int *last) {
    double scale = axis.texels / (double)axis.length;
    double from = (tile * TILE + 0.5 - axis.start) * scale - 0.5, to = from + (TILE - 1) * scale;
    *first = (int)CLAMPED(floor(from + 1e-3), 0, axis.texels - 1) / COVERAGE_CELL;
    *last = (int)CLAMPED(ceil(to - 1e-3), 0, axis.texels - 1) / COVERAGE_CELL;
}

/* One quad for each run of tiles with ink. `inked` has this row's cells, merged downwards. */
static void add_row(struct builder *builder, struct axis across, float top, float bottom,
                    const uint8_t *inked) {
    int count = tile_count(across), run = -1;
    for (int tile = (int)(across.start / TILE); tile <= count; tile++) {
        int first = 0, last = 0;
        tile_cells(across, tile, &first, &last);
        bool has_ink = tile < count && memchr(inked + first, 1, (size_t)(last - first) + 1);
        if (has_ink && run < 0)
            run = tile;
        if (!has_ink && run >= 0) {
            add_quad(builder, tile_edge(across, run), top, tile_edge(across, tile), bottom);
            run = -1;
        }
    }
}

static bool add_inked_tiles(struct builder *builder, const struct texture *ink) {
    struct axis across = {builder->rectangle.x, builder->rectangle.width, ink->image.width};
    struct axis down = {builder->rectangle.y, builder->rectangle.height, ink->image.height};
    size_t columns = (size_t)ink->coverage->columns;
    uint8_t *inked = malloc(columns);
    if (!inked)
        return false;
    for (int tile = (int)(down.start / TILE); tile < tile_count(down); tile++) {
        int first = 0, last = 0;
        tile_cells(down, tile, &first, &last);
        memset(inked, 0, columns);
        for (int row = first; row <= last; row++)
            for (size_t column = 0; column < columns; column++)
                inked[column] |= ink->coverage->cells[(size_t)row * columns + column];
        if (memchr(inked, 1, columns))
            add_row(builder, across, tile_edge(down, tile), tile_edge(down, tile + 1), inked);
    }
    free(inked);
    return true;
}

bool tiles_build(struct placement rectangle, const struct texture *ink, bool has_flat_varyings,
                 struct mesh *mesh, struct error *err) {
    struct builder builder = {rectangle, has_flat_varyings};
    bool ok = true;
    if (ink)
        ok = add_inked_tiles(&builder, ink);
    else
        add_quad(&builder, 0, 0, rectangle.width, rectangle.height);
    *mesh = (struct mesh){
        (struct vertex *)builder.vertices.data, builder.vertices.size / sizeof(struct vertex),
        (uint32_t *)builder.indices.data, builder.indices.size / sizeof(uint32_t)};
    return (ok && !builder.vertices.failed && !builder.indices.failed) || fail_memory(err);
}
