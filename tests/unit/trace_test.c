/* Letters are drawn stroke by stroke as they are taught, and the tracer must find that order. */
#include "renderer/ink/trace/trace.h"
#include "tests/unit/test.h"

enum { SIDE = 130, SCALE = 12, MARGIN = 10, PEN_RADIUS = 3 };

/* A stroke is a word of digits, x and y by turns. */
static const struct letter {
    const char *name;
    enum stroke_rules rules;
    const char *strokes;
} letters[] = {
    {"D", STROKES_ALPHABET, "1019 104072774919"},
    {"t", STROKES_ALPHABET, "30384959 1353"},
    {"s", STROKES_ALPHABET, "615020111324556668592918"},
    {"o", STROKES_ALPHABET, "3012040617395766645230"},
    {"三", STROKES_BLOCK, "1181 2474 0898"},
    {"十", STROKES_BLOCK, "0494 4049"},
    {"王", STROKES_BLOCK, "1080 2474 4049 0999"},
    {"口", STROKES_BLOCK, "1118 118188 1888"},
    {"川", STROKES_BLOCK, "101609 4147 8089"},
    {"小", STROKES_BLOCK, "4049 2306 6386"},
    {"力", STROKES_BLOCK, "037379 404419"},
    {"가", STROKES_BLOCK, "01413518 7079 7494"},
    {"ग", STROKES_HEADLINE, "212605 7179 0191"},
};

static struct point point_of(const char *digits) {
    return (struct point){MARGIN + SCALE * (digits[0] - '0'), MARGIN + SCALE * (digits[1] - '0')};
}

static void draw_line(struct mask *mask, struct point from, struct point to) {
    for (int step = 0; step <= SIDE; step++) {
        struct point at = point_mix(from, to, (double)step / SIDE);
        struct rect near = box_texels(box_grow(box_at(at), PEN_RADIUS), mask->area);
        for (int y = near.y; y < near.y + near.height; y++)
            for (int x = near.x; x < near.x + near.width; x++)
                if (point_distance(at, (struct point){x + 0.5, y + 0.5}) < PEN_RADIUS)
                    mask->values[mask_index(mask, x, y)] = 255;
    }
}

static bool starts_line(const char *digits) {
    return strspn(digits, "0123456789") >= 4;
}

static const char *next_point(const char *digits) {
    return digits + (digits[2] == ' ' ? 3 : 2);
}

static size_t first_visit(const struct path *traced, struct point at) {
    size_t i = 0;
    while (i < traced->count && point_distance(traced->items[i].at, at) > PEN_RADIUS + 1)
        i++;
    return i;
}

/* Two places on each line must all come in turn. */
static bool is_traced_in_order(const struct letter *letter) {
    struct error err = {0};
    struct mask mask;
    struct path traced = {0};
    expect_ok(mask_create(&mask, (struct rect){0, 0, SIDE, SIDE}, &err));
    for (const char *at = letter->strokes; *at; at = next_point(at))
        if (starts_line(at))
            draw_line(&mask, point_of(at), point_of(at + 2));
    expect_ok(trace_mask(&mask, false, letter->rules, &traced, &err));
    bool in_order = true;
    size_t before = 0;
    for (const char *at = letter->strokes; *at; at = next_point(at))
        for (int third = 1; third <= 2 && starts_line(at); third++) {
            size_t visit =
                first_visit(&traced, point_mix(point_of(at), point_of(at + 2), third / 3.0));
            in_order &= visit >= before && visit < traced.count;
            before = visit;
        }
    path_release(&traced);
    mask_release(&mask);
    return in_order;
}

TEST(letters_are_written_as_they_are_taught) {
    struct buffer wrong = {0};
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        if (!is_traced_in_order(&letters[i]))
            buffer_append_text(&wrong, letters[i].name);
    ck_assert_str_eq(buffer_text(&wrong), "");
}
