#include "renderer/ink/text/accent.h"

#include <string.h>

enum seat { ABOVE, BELOW, TAIL, SHOULDER };

/* An accent's strokes are measured from where it sits. */
static const struct accent {
    uint32_t character;
    enum seat seat;
    const char *strokes;
} accents[] = {
    {0x300, ABOVE, ";-2,-3.5 1,0"},                                     /* grave */
    {0x301, ABOVE, ";2,-3.5 -1,0"},                                     /* acute */
    {0x302, ABOVE, ";-2.6,0 0,-3.6 2.6,0"},                             /* circumflex */
    {0x303, ABOVE, ";-4,0 -2,-2 0,-1.2 2,-0.4 4,-2.4"},                 /* tilde */
    {0x304, ABOVE, ";-3.5,-0.5 3.5,-0.5"},                              /* macron */
    {0x306, ABOVE, ";-3,-3 -2,-0.7 0,0 2,-0.7 3,-3"},                   /* breve */
    {0x307, ABOVE, ";0,-1"},                                            /* dot */
    {0x308, ABOVE, ";-2.2,-1|2.2,-1"},                                  /* diaeresis */
    {0x309, ABOVE, ";-1.5,-4 0.3,-5 2,-3.6 0.3,-2 0,0"},                /* hook */
    {0x30A, ABOVE, ";0,-4.4 -2,-3.3 -2,-1.1 0,0 2,-1.1 2,-3.3 0,-4.4"}, /* ring */
    {0x30B, ABOVE, ";0,-3.5 -2.5,0|4,-3.5 1.5,0"},                      /* double acute */
    {0x30C, ABOVE, ";-2.6,-3.6 0,0 2.6,-3.6"},                          /* caron */
    {0x30D, ABOVE, ";0,-4 0,0"},                                        /* vertical line */
    {0x30F, ABOVE, ";-4,-3.5 -1.5,0|0,-3.5 2.5,0"},                     /* double grave */
    {0x311, ABOVE, ";-3,0 -2,-2.3 0,-3 2,-2.3 3,0"},                    /* inverted breve */
    {0x313, ABOVE, ";0,-4.2 1.2,-2.7 -0.6,0"},                          /* smooth breathing */
    {0x314, ABOVE, ";0.6,-4.2 -1,-2.7 0.6,0"},                          /* rough breathing */
    {0x31B, SHOULDER, ";-0.5,1 2,0 3,-1.5 2.5,-3.2"},                   /* horn */
    {0x323, BELOW, ";0,4"},                                             /* dot below */
    {0x324, BELOW, ";-2.2,4|2.2,4"},                                    /* diaeresis below */
    {0x325, BELOW, ";0,2.4 -2,3.5 -2,5.7 0,6.8 2,5.7 2,3.5 0,2.4"},     /* ring below */
    {0x326, BELOW, ";0.6,3 0.6,5 -1,7"},                                /* comma below */
    {0x327, BELOW, ";0.5,0 -0.3,2.2 1.8,3 2,4.8 0,5.8 -2,5.3"},         /* cedilla */
    {0x328, TAIL, ";0,0 -2,2 -2.3,4.2 -0.6,5.2 1.4,4.4"},               /* ogonek */
    {0x329, BELOW, ";0,2.5 0,6.5"},                                     /* vertical line below */
    {0x32D, BELOW, ";-2.6,6.2 0,2.6 2.6,6.2"},                          /* circumflex below */
    {0x32E, BELOW, ";-3,2.8 -2,5 0,5.8 2,5 3,2.8"},                     /* breve below */
    {0x330, BELOW, ";-4,5.4 -2,3.4 0,4.2 2,5 4,3"},                     /* tilde below */
    {0x331, BELOW, ";-3.5,3.5 3.5,3.5"},                                /* macron below */
    {0x332, BELOW, ";-5,3.5 5,3.5"},                                    /* low line */
    {0x342, ABOVE, ";-4,0 -2,-2 0,-1.2 2,-0.4 4,-2.4"},                 /* Greek circumflex */
    {0x345, BELOW, ";0,2.5 0,5.5 1.6,6"},                               /* iota below */
    {0x358, SHOULDER, ";4,-3"},                                         /* dot above right */
};

enum { DIAERESIS = 0x308, CARON = 0x30C, CEDILLA = 0x327, ACUTE = 0x301, COMMA_BELOW = 0x326 };

/* On tall letters a caron is written as an apostrophe. */
static const struct accent side_caron = {CARON, SHOULDER, ";3.6,-1 3.6,1 2.6,3"};

/* Around the points from y = `top` down to `bottom`. */
static struct box band(const struct path *path, double top, double bottom) {
    struct box box = BOX_EMPTY;
    for (size_t i = 0; i < path->count; i++)
        if (path->items[i].at.y >= top && path->items[i].at.y <= bottom)
            box = box_join(box, box_at(path->items[i].at));
    return box;
}

static struct point find_seat(const struct glyph *glyph, enum seat seat) {
    struct box body = points_spine(path_from(&glyph->body, 0));
    struct box head = band(&glyph->body, body.top, body.top + 2);
    struct box foot = band(&glyph->body, GLYPH_BASELINE - 0.5, GLYPH_BASELINE + 0.5);
    if (box_is_empty(body))
        head = (struct box){0, 0, glyph->advance, 0};
    if (box_is_empty(foot))
        foot = head;
    if (seat == SHOULDER)
        return (struct point){head.right, head.top};
    if (seat != ABOVE)
        return (struct point){seat == TAIL ? foot.right - 1 : box_centre(foot).x, GLYPH_BASELINE};
    double taken = points_spine(path_from(&glyph->late, 0)).top; /* accents stack */
    return (struct point){box_centre(head).x, fmin(head.top - 3.5, taken - 2)};
}

static const struct accent *find_accent(uint32_t character, char letter) {
    if (character == CARON && strchr("dltL", letter))
        return &side_caron;
    if (character == CEDILLA && strchr("GKLNRgklnr", letter)) /* Latvian writes a comma */
        character = letter == 'g' ? ACUTE : COMMA_BELOW;
    for (size_t i = 0; i < COUNT_OF(accents); i++)
        if (accents[i].character == character)
            return &accents[i];
    return NULL;
}

/* A Greek capital has its accents before it. Gives the seat for one. */
static struct point make_room_before(struct glyph *glyph, enum text_hand hand) {
    static const struct point ROOM = {4, 0}, SEAT = {3, -8.5};
    points_transform(path_from(&glyph->body, 0), affine_place(1, ROOM));
    glyph->advance += ROOM.x;
    if (glyph->late.count)
        return (struct point){points_spine(path_from(&glyph->late, 0)).right + 3, SEAT.y};
    return affine_apply(glyph_leaning(hand, (struct point){0}), SEAT);
}

bool accent_add(struct glyph *glyph, enum text_hand hand, uint32_t character) {
    const struct accent *found = find_accent(character, glyph->letter);
    if (!found)
        return false;
    if (found->seat == ABOVE && glyph->dotted) {
        glyph->dotted = false;
        memmove(glyph->late.items, glyph->late.items + 1,
                --glyph->late.count * sizeof *glyph->late.items);
    }
    struct point seat = find_seat(glyph, found->seat);
    double top = fmin(points_spine(path_from(&glyph->body, 0)).top, 0);
    if (found->seat == ABOVE && glyph->character >= U'Α' && glyph->character <= U'Ω' &&
        character != DIAERESIS)
        seat = make_room_before(glyph, hand);
    else if (found->seat == ABOVE)
        seat.x -= glyph_leaning(hand, seat).c * (top - seat.y);
    glyph_add_strokes(glyph, found->strokes, glyph_leaning(hand, seat));
    return true;
}
