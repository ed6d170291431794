#include "renderer/ink/ink.h"
#include "renderer/ink/svg/svg_figure.h"
#include "renderer/ink/svg/svg_style.h"
#include "tests/unit/test.h"

enum { SIDE = 96, SEEDS = 40 };

static double random_up_to(uint64_t *state, double most) {
    return most * test_random(state) / UINT32_MAX;
}

/* A few strokes of 1 to 6 points, which cross themselves and each other. */
static void scribble(uint64_t seed, enum mark_kind kind, struct drawing *drawing) {
    for (uint32_t strokes = 1 + test_random(&seed) % 4; strokes > 0; strokes--) {
        size_t first = drawing->path.count;
        float radius = 1.5F + (float)random_up_to(&seed, 3);
        uint32_t count = (kind == MARK_SHAPE ? 3 : 1) + test_random(&seed) % 6;
        for (uint32_t i = 0; i < count; i++) {
            struct point at = {random_up_to(&seed, 100), random_up_to(&seed, 100)};
            path_add(&drawing->path, (struct pen_point){at, .radius = radius, .starts = i == 0});
        }
        drawing_add(drawing, (struct mark){kind, path_since(&drawing->path, first)});
    }
}

static struct texture render(struct drawing *drawing, enum pace pace, bool reverse) {
    struct limits limits = limits_defaults();
    struct warnings warnings = {0};
    struct ink_options options = ink_defaults(&limits, &warnings);
    options.width = options.height = SIDE;
    options.pace = pace;
    options.reverse = reverse;
    struct texture texture = {0};
    struct error err = {0};
    expect_ok(ink_render(drawing, &options, &texture, &err));
    return texture;
}

static double distance_to_line(struct point at, struct point from, struct point to) {
    struct point way = point_subtract(to, from);
    double along = point_dot(point_subtract(at, from), way) / fmax(point_dot(way, way), 1e-12);
    return point_distance(at, point_mix(from, to, CLAMPED(along, 0, 1)));
}

/* How far outside the ink of the drawing's lines a place is. */
static double gap_to_ink(const struct drawing *drawing, struct point at) {
    double gap = INFINITY;
    for (size_t i = 0; i < drawing->path.count; i++) {
        const struct pen_point *to = &drawing->path.items[i], *from = to->starts ? to : to - 1;
        gap = fmin(gap, distance_to_line(at, from->at, to->at) - to->radius);
    }
    return gap;
}

/* At full progress the effect draws what is above 0, perhaps after rounding to 8 bits. */
static bool shows_at_the_end(struct color texel) {
    return texel.a > 0 && color_to_byte(texel.r) > 0;
}

TEST(the_last_frame_holds_all_the_ink_and_nothing_else) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct drawing drawing = {0};
        scribble(seed, MARK_LINE, &drawing);
        struct texture texture = render(&drawing, PACE_NATURAL, seed % 2);
        int wrong = 0;
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                struct color texel = image_get(&texture.image, x, y);
                double gap = gap_to_ink(&drawing, (struct point){x + 0.5, y + 0.5});
                wrong += fabs(texel.a * texel.a - CLAMPED(0.5 - gap, 0, 1)) > 0.06;
                wrong += texel.a > 0 && !shows_at_the_end(texel);
            }
        ck_assert_msg(wrong == 0, "seed %d: %d texels", (int)seed, wrong);
        texture_release(&texture);
        drawing_release(&drawing);
    }
}

TEST(no_gap_opens_where_the_pen_has_been) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct drawing drawing = {0};
        scribble(seed, MARK_LINE, &drawing);
        struct texture texture = render(&drawing, seed % 3 ? PACE_NATURAL : PACE_UNIFORM, seed % 2);
        int wrong = 0;
        for (size_t i = 0; i < texture.pen_count; i++) {
            struct pen_position pen = texture.pen[i];
            struct color under = image_get(&texture.image, (int)pen.x, (int)pen.y);
            wrong += under.a < 0.5 || 1 - under.r > pen.at + 0.02;
            wrong += i > 0 && pen.at < texture.pen[i - 1].at;
        }
        ck_assert_msg(wrong == 0, "seed %d: %d places", (int)seed, wrong);
        texture_release(&texture);
        drawing_release(&drawing);
    }
}

static int winding_at(struct points outline, struct point at) {
    int winding = 0;
    for (size_t i = 0; i < outline.count; i++) {
        struct point a = outline.items[i].at, b = outline.items[(i + 1) % outline.count].at;
        if ((a.y <= at.y) != (b.y <= at.y) && mix(a.x, b.x, (at.y - a.y) / (b.y - a.y)) < at.x)
            winding += b.y > a.y ? 1 : -1;
    }
    return winding;
}

TEST(a_traced_shape_ends_whole) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct drawing drawing = {0};
        scribble(seed, MARK_SHAPE, &drawing);
        struct texture texture = render(&drawing, PACE_NATURAL, seed % 2);
        int wrong = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            div_t place = div(i, SIDE);
            struct color texel = image_get(&texture.image, place.rem, place.quot);
            bool inside = false;
            for (size_t m = 0; m < drawing_count(&drawing); m++)
                inside |= winding_at(path_slice(&drawing.path, drawing_mark(&drawing, m)->points),
                                     (struct point){place.rem + 0.5, place.quot + 0.5}) != 0;
            wrong += inside ? texel.a > 0 && !shows_at_the_end(texel) : texel.a > 0.99;
            wrong += inside && texel.a == 0;
        }
        /* The very tip of a sliver may hold a texel's centre and next to none of its area. */
        ck_assert_msg(wrong <= 2, "seed %d: %d texels", (int)seed, wrong);
        texture_release(&texture);
        drawing_release(&drawing);
    }
}

TEST(clear_texels_beside_ink_have_its_time) {
    struct drawing drawing = {0};
    scribble(3, MARK_LINE, &drawing);
    struct texture texture = render(&drawing, PACE_UNIFORM, false);
    int edges = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 1; x < SIDE; x++) {
            struct color clear = image_get(&texture.image, x - 1, y);
            struct color ink = image_get(&texture.image, x, y);
            if (clear.a == 0 && ink.a > 0) {
                ck_assert_float_ge(clear.r, ink.r);
                edges++;
            }
        }
    ck_assert_int_gt(edges, 20);
    texture_release(&texture);
    drawing_release(&drawing);
}

static int squared_distance(int a, int b, int width) {
    int across = a % width - b % width, down = a / width - b / width;
    return across * across + down * down;
}

TEST(the_nearest_texel_is_the_one_that_a_full_search_finds) {
    enum { WIDTH = 23, HEIGHT = 17 };
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        uint8_t values[WIDTH * HEIGHT] = {0};
        for (uint64_t state = seed, i = 0; i <= seed; i++)
            values[test_random(&state) % COUNT_OF(values)] = 1;
        int32_t *nearest = mask_nearest(&(struct mask){{0, 0, WIDTH, HEIGHT}, values}, 1, 1);
        int wrong = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            for (int k = 0; k < WIDTH * HEIGHT; k++)
                wrong += !values[nearest[i]] ||
                         (values[k] &&
                          squared_distance(i, k, WIDTH) < squared_distance(i, nearest[i], WIDTH));
        ck_assert_int_eq(wrong, 0);
        free(nearest);
    }
}

TEST(svg_geometry_comes_out_as_calculated) {
    static const struct {
        const char *content;
        struct box box;
        double length; /* 0 where it has no simple formula */
    } rows[] = {
        {"<path d='M1 2h10v5H1V3'/>", {1, 2, 11, 7}, 29},
        {"<path d='m1,1 3-4.5.5.5e1z'/>", {1, -3.5, 4.5, 1.5}},
        {"<path d='M0 0l3 4zm10 0l3 4'/>", {0, 0, 13, 4}, 15},
        {"<path d='M0 0C0 8 10 8 10 0s10-8 10 0'/>", {0, -6, 20, 6}},
        {"<path d='M0 0Q5 10 10 0t10 0'/>", {0, -5, 20, 5}},
        {"<path d='M0 0a5 5 0 0110 0'/>", {0, -5, 10, 0}, 5 * M_PI},
        {"<path d='M0 0A1 1 0 0 0 10 0'/>", {0, 0, 10, 5}, 5 * M_PI},
        {"<path d='M0 0a5 5 0 1 1 5 5'/>", {0, -5, 10, 5}, 7.5 * M_PI},
        {"<path d='M0 0a10 4 90 0 1 0 20'/>", {0, 0, 4, 20}},
        {"<circle cx='5' cy='6' r='3'/>", {2, 3, 8, 9}, 6 * M_PI},
        {"<ellipse rx='4' ry='2' transform='rotate(90 4 0)'/>", {2, -8, 6, 0}},
        {"<rect x='1' y='1' width='10' height='6' rx='2'/>", {1, 1, 11, 7}, 16 + 4 * M_PI},
        {"<polygon points='0,0 3,0 3,4'/>", {0, 0, 3, 4}, 12},
        {"<polyline points='0,0 3,0 3,4' transform='translate(1) scale(2,1)'/>", {1, 0, 7, 4}, 10},
        {"<line x2='1in' y2='10%' transform='matrix(0 1 1 0 0 0)'/>", {0, 0, 15, 96}},
        {"<line y2='4' transform='skewX(45)'/>", {0, 0, 4, 4}},
        {"<symbol id='s' viewBox='0 0 1 1'><line x2='1' y2='1'/></symbol>"
         "<use href='#s' x='5' width='20' height='10'/>",
         {10, 0, 20, 10}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct buffer file = {0};
        struct svg_tree tree = {0};
        struct svg_figures figures = {0};
        struct path path = {0};
        struct warnings warnings = {0};
        struct error err = {0};
        buffer_printf(&file, "<svg fill='none' stroke='red'>%s</svg>", rows[i].content);
        expect_ok(svg_tree_parse(&tree, buffer_bytes(&file), &err) &&
                  svg_style_apply(&tree, &err) &&
                  svg_figures_collect(&tree, &path, &figures, &warnings, &err));
        struct points points = path_from(&path, 0);
        struct box box = points_spine(points);
        ck_assert_msg(box_holds(box_grow(box, 0.03), rows[i].box) &&
                          box_holds(box_grow(rows[i].box, 0.03), box),
                      "%s: %g %g %g %g", rows[i].content, box.left, box.top, box.right, box.bottom);
        if (rows[i].length > 0)
            ck_assert_double_eq_tol(points_length(points), rows[i].length, 0.03);
        path_release(&path);
        svg_figures_release(&figures);
        svg_tree_release(&tree);
        buffer_release(&file);
    }
}
