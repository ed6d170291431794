#include "renderer/model/words.h"

#include <stdlib.h>
#include <string.h>

bool words_line(struct bytes *text, struct bytes *line) {
    if (text->size == 0)
        return false;
    size_t length = 0;
    while (length < text->size && text->data[length] != '\n' && text->data[length] != '\r')
        length++;
    *line = (struct bytes){text->data, length};
    length +=
        length + 1 < text->size && text->data[length] == '\r' && text->data[length + 1] == '\n';
    length += length < text->size;
    *text = (struct bytes){text->data + length, text->size - length};
    return true;
}

struct bytes words_next(struct bytes *line) {
    size_t start = 0;
    while (start < line->size && line->data[start] <= ' ')
        start++;
    size_t end = start;
    while (end < line->size && line->data[end] > ' ')
        end++;
    struct bytes word = {line->data + start, end - start};
    *line = (struct bytes){line->data + end, line->size - end};
    return word;
}

struct bytes words_rest(struct bytes line) {
    struct bytes first = words_next(&line);
    struct bytes rest = {first.data, first.size + line.size};
    while (rest.size && rest.data[rest.size - 1] <= ' ')
        rest.size--;
    return rest;
}

/* Nearly all numbers are a few digits and a point, and strtod() would be most of the time that
 * reading takes. Both sides of the division are exact, so it gives the same. */
static bool read_short_decimal(struct bytes word, double *number) {
    enum { EXACT_DIGITS = 15 };
    bool is_negative = word.size && word.data[0] == '-', has_point = false;
    uint64_t whole = 0, divisor = 1;
    int digits = 0;
    for (size_t i = is_negative; i < word.size; i++) {
        unsigned digit = word.data[i] - (unsigned)'0';
        if (digit <= 9 && digits++ < EXACT_DIGITS) {
            whole = whole * 10 + digit;
            divisor *= has_point ? 10 : 1;
        } else if (word.data[i] == '.' && !has_point) {
            has_point = true;
        } else {
            return false;
        }
    }
    *number = (is_negative ? -(double)whole : (double)whole) / (double)divisor;
    return digits > 0;
}

bool words_number(struct bytes word, double *number) {
    if (read_short_decimal(word, number))
        return true;
    char text[400], *end = NULL;
    if (word.size == 0 || word.size >= sizeof text)
        return false;
    for (size_t i = 0; i < word.size; i++)
        text[i] = (char)(word.data[i] == ',' ? '.' : word.data[i]);
    text[word.size] = 0;
    *number = strtod(text, &end);
    return end == text + word.size;
}
