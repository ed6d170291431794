#include "renderer/ink/svg/svg_ink.h"

#include "renderer/ink/guide.h"
#include "renderer/ink/ink.h"
#include "renderer/ink/svg/svg_raster.h"

#include <stdlib.h>

/* The size at which the two are compared. */
enum { CHECK_SIDE = 700 };

/* The contrast, of 255, that looks like paper; and the texels that count as near. */
enum { FAINTEST = 26, REACH = 2 };

/* In the page's units: the rasteriser counts in fixed point. */
static const double LARGEST = 1e9;

struct check {
    struct svg_tree *tree;
    const struct svg_figures *figures;
    struct svg_paper paper;
    struct svg_view view;
    struct mask ink; /* in the view */
    int side;        /* at which they are compared */
};

static uint8_t contrast_of(const uint8_t *pixel, const uint8_t *paper) {
    int most = 0;
    for (int c = 0; c < 3 && pixel[3]; c++)
        most = GREATER(most, paper ? abs(pixel[c] - paper[c]) : 255);
    return (uint8_t)(most * pixel[3] / 255);
}

static int strongest_near(const struct mask *contrast, int x, int y) {
    struct rect near =
        box_texels(box_grow((struct box){x, y, x + 1, y + 1}, REACH), contrast->area);
    int most = 0;
    for (int v = near.y; v < near.y + near.height; v++)
        for (int u = near.x; u < near.x + near.width; u++)
            most = GREATER(most, contrast->values[mask_index(contrast, u, v)]);
    return most;
}

/* Ink of any colour is solid, so a texel counts against the strongest around it. */
static bool find_ink(const struct image *image, struct svg_paper paper, struct mask *ink,
                     struct error *err) {
    const uint8_t color[] = {color_to_byte(paper.color.r), color_to_byte(paper.color.g),
                             color_to_byte(paper.color.b)};
    struct rect area = {0, 0, image->width, image->height};
    struct mask contrast = {0};
    bool ok = mask_create(&contrast, area, err) && mask_create(ink, area, err);
    for (size_t i = 0; ok && i < rect_area(area); i++)
        contrast.values[i] =
            contrast_of((const uint8_t *)image->pixels + 4 * i, paper.is_known ? color : NULL);
    for (int y = 0, i = 0; ok && y < area.height; y++)
        for (int x = 0; x < area.width; x++, i++) {
            int full = contrast.values[i] ? strongest_near(&contrast, x, y) : 0;
            ink->values[i] = (uint8_t)(full > FAINTEST ? contrast.values[i] * 255 / full : 0);
        }
    mask_release(&contrast);
    return ok;
}

static struct svg_view view_around(struct box box, int side) {
    return svg_view_of(box_grow(box, box_diagonal(box) / 100), side);
}

static bool paint(struct check *check, struct svg_view view, struct error *err) {
    struct image image = {0};
    check->view = view;
    mask_release(&check->ink);
    bool ok =
        svg_raster(check->tree, check->figures, check->view, &check->paper.color, &image, err) &&
        find_ink(&image, check->paper, &check->ink, err);
    image_release(&image);
    return ok;
}

/* In the page's units. */
static struct box painted_bounds(const struct check *check) {
    struct box box = box_grow(mask_bounds(&check->ink), 1), view = check->view.box;
    double unit = 1 / check->view.scale;
    return (struct box){view.left + box.left * unit, view.top + box.top * unit,
                        view.left + box.right * unit, view.top + box.bottom * unit};
}

static bool has_ink_near(const struct mask *mask, int x, int y) {
    return strongest_near(mask, x, y) > FAINTEST;
}

/* Ends and corners may differ a little, since the reader's are all round. */
static bool agree(const struct mask *one, const struct mask *other) {
    enum { SOLID = 128, FEW = 6, SHARE = 400 };
    size_t inked = 0, strays = 0;
    for (int y = 0, i = 0; y < one->area.height; y++)
        for (int x = 0; x < one->area.width; x++, i++) {
            inked += one->values[i] >= SOLID;
            if (abs(one->values[i] - other->values[i]) >= SOLID)
                strays += !has_ink_near(one, x, y) || !has_ink_near(other, x, y);
        }
    return strays <= FEW + inked / SHARE;
}

/* If nothing is painted, the file waits for a script to show its ink, and the reader knows best.
 * The reader's work comes first, since that is refused at once if it is too much. */
static bool compare_in(struct check *check, const struct drawing *drawing, struct box box,
                       bool *agrees, struct error *err) {
    struct svg_view view = view_around(box, check->side);
    struct framing framing = {svg_view_area(view), svg_view_map(view)};
    struct mask read = {0};
    bool ok = ink_cover(drawing, framing, &read, err) && paint(check, view, err);
    *agrees = !ok || box_is_empty(mask_bounds(&check->ink)) || agree(&read, &check->ink);
    mask_release(&read);
    return ok;
}

/* On the whole page, and then more closely if the ink is a small part of that. */
static bool compare(struct check *check, const struct drawing *drawing, bool *agrees,
                    struct error *err) {
    struct point size = check->figures->size;
    struct box read = drawing_bounds(drawing, true),
               all = box_join(read, (struct box){0, 0, size.x, size.y});
    if (!(box_diagonal(all) < LARGEST))
        return true;
    if (!compare_in(check, drawing, all, agrees, err))
        return false;
    struct box inked = box_join(read, painted_bounds(check));
    return box_is_empty(inked) || box_diagonal(inked) > box_diagonal(all) / 2 ||
           compare_in(check, drawing, inked, agrees, err);
}

/* A mask's lines come first: that is how a filled word is given its order. */
static bool take_painted_ink(struct check *check, int side, bool right_to_left,
                             struct drawing *drawing, struct error *err) {
    if (!paint(check, view_around(painted_bounds(check), side), err))
        return false;
    struct buffer marks = {0};
    buffer_append(&marks, check->figures->mask_lines.data, check->figures->mask_lines.size);
    buffer_append(&marks, drawing->marks.data, drawing->marks.size);
    buffer_release(&drawing->marks);
    drawing->marks = marks;
    drawing->scan = check->ink;
    check->ink = (struct mask){0};
    points_transform(path_from(&drawing->path, 0), svg_view_map(check->view));
    return (!marks.failed || fail_memory(err)) && guide_scan(drawing, right_to_left, err);
}

bool svg_ink_settle(struct svg_tree *tree, const struct svg_figures *figures,
                    struct svg_paper paper, int side, bool right_to_left, struct drawing *drawing,
                    struct warnings *warnings, struct error *err) {
    struct check check = {tree, figures, paper, .side = LESSER(side, CHECK_SIDE)};
    struct error why = {0};
    bool agrees = true;
    if (!compare(&check, drawing, &agrees, &why))
        warnings_add(warnings,
                     "only the SVG's plain paths are read, and not its masks or finer "
                     "CSS: %.160s",
                     why.detail);
    bool ok = agrees || take_painted_ink(&check, side, right_to_left, drawing, err);
    mask_release(&check.ink);
    return ok;
}
