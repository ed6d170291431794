/* base30 has a list of x and then one of y for each stroke, all parted by underscores. A list holds
 * each value's difference from the last. A number's first digit comes from the first thirty of
 * DIGITS and its others from the second thirty. Z makes those that follow negative, Y positive. */
#include "api/load/texture/strokes.h"

#include <string.h>

enum { BASE = 30, LARGEST_STEP = 1000000000 };
static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX";

struct list {
    const char *at, *end;
    double value, sign;
};

static int digit_at(const struct list *list) {
    const char *found = list->at < list->end && *list->at ? strchr(DIGITS, *list->at) : NULL;
    return found ? (int)(found - DIGITS) : -1;
}

static bool next_value(struct list *list) {
    for (; list->at < list->end && (*list->at == 'Z' || *list->at == 'Y'); list->at++)
        list->sign = *list->at == 'Z' ? -1 : 1;
    double step = digit_at(list);
    if (step < 0 || step >= BASE)
        return false;
    for (list->at++; digit_at(list) >= BASE && step < LARGEST_STEP; list->at++)
        step = step * BASE + digit_at(list) - BASE;
    list->value += list->sign * step;
    return true;
}

static struct list list_from(const char *at, const char *end) {
    const char *stop = memchr(at, '_', (size_t)(end - at));
    return (struct list){at, stop ? stop : end, .sign = 1};
}

/* Reads one stroke, and gives where its text ends, or NULL if that is not well formed. */
static const char *read_stroke(const char *at, const char *end, struct recording *recording) {
    struct list x = list_from(at, end);
    if (x.end == end)
        return NULL;
    struct list y = list_from(x.end + 1, end);
    size_t first = recording->samples.count;
    while (next_value(&x)) {
        if (!next_value(&y))
            return NULL;
        path_add(&recording->samples, (struct pen_point){.at = {x.value, y.value}});
    }
    recording_end_stroke(recording, first, (struct recorded_pen){0});
    return x.at == x.end && y.at == y.end ? y.end : NULL;
}

bool strokes_read_base30(struct field strokes, struct recording *recording, struct error *err) {
    static const char LABEL[] = "image/jsignature;base30,";
    struct bytes text = field_word(strokes), skipped;
    if (bytes_start_with(text, "data:"))
        bytes_split(&text, strlen("data:"), &skipped);
    bool labelled = bytes_start_with(text, LABEL) && bytes_split(&text, strlen(LABEL), &skipped);
    const char *at = (const char *)text.data, *end = at + text.size;
    for (int number = 1; at < end; number++) {
        at = read_stroke(at, end, recording);
        if (!at && (labelled || number > 1))
            return field_fail(strokes, err, ERR_BAD_VALUE,
                              "is not whole base30 at stroke %d; send all that jSignature gave",
                              number);
        if (!at)
            return field_fail(
                strokes, err, ERR_BAD_VALUE,
                "starts as neither JSON nor jSignature's base30 does; send the pen data alone "
                "(an SVG goes in `svg`, and a picture in `scan`)");
        at += at < end;
    }
    return true;
}
