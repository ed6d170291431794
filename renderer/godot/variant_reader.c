#include "renderer/godot/variant_reader.h"

#include <ctype.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { MAX_DEPTH = 100, QUOTED_BYTES = 24 };

char reader_peek(struct variant_reader *reader) {
    for (;; reader->at++) {
        if (*reader->at == ';')
            reader->at = strchrnul(reader->at, '\n');
        if (!isspace((unsigned char)*reader->at))
            return *reader->at;
        reader->line += *reader->at == '\n';
    }
}

bool reader_accept(struct variant_reader *reader, char mark) {
    bool is_next = reader_peek(reader) == mark;
    reader->at += is_next;
    return is_next;
}

static bool refuse_next(struct variant_reader *reader, const char *wanted) {
    if (!reader_peek(reader))
        return reader_fail(reader, "expected %s, but the file ends; send all of it", wanted);
    int length = (int)strcspn(reader->at, "\r\n");
    return reader_fail(reader, "expected %s, but found %.*s", wanted, LESSER(length, QUOTED_BYTES),
                       reader->at);
}

bool reader_expect(struct variant_reader *reader, char mark) {
    return reader_accept(reader, mark) || refuse_next(reader, (char[]){'"', mark, '"', 0});
}

struct bytes reader_word(struct variant_reader *reader) {
    reader_peek(reader);
    const char *start = reader->at;
    while (isalnum((unsigned char)*reader->at) || *reader->at == '_')
        reader->at++;
    return (struct bytes){(const uint8_t *)start, (size_t)(reader->at - start)};
}

void *reader_keep(struct variant_reader *reader, size_t start) {
    struct buffer *scratch = &reader->scratch;
    void *kept = scratch->failed ? NULL
                                 : arena_copy(&reader->text->arena, buffer_text(scratch) + start,
                                              scratch->size - start);
    scratch->size = start;
    if (!kept)
        (void)fail_memory(reader->err);
    return kept;
}

/* \uXXXX or \UXXXXXX, or -1. */
static int32_t take_code(struct variant_reader *reader) {
    const char *at = reader->at;
    size_t count = at[0] != '\\' ? 0 : at[1] == 'u' ? 4 : at[1] == 'U' ? 6 : 0;
    char digits[8] = "";
    for (size_t i = 0; i < count && isxdigit((unsigned char)at[2 + i]); i++)
        digits[i] = at[2 + i];
    if (!count || strlen(digits) < count)
        return -1;
    reader->at += 2 + count;
    return (int32_t)strtol(digits, NULL, 16);
}

static void read_escape(struct variant_reader *reader) {
    static const char letters[] = "btnfr", controls[] = "\b\t\n\f\r";
    int32_t code = take_code(reader);
    if (code < 0) {
        const char *letter = strchr(letters, reader->at[1]);
        buffer_append(&reader->scratch, letter ? &controls[letter - letters] : reader->at + 1, 1);
        reader->line += reader->at[1] == '\n';
        reader->at += 2;
        return;
    }
    if (code >= 0xD800 && code < 0xDC00)
        code = 0x10000 + (code - 0xD800) * 0x400 + (take_code(reader) & 0x3FF);
    uint8_t encoded[4];
    buffer_append(&reader->scratch, encoded, (size_t)utf8proc_encode_char(code, encoded));
}

bool reader_string(struct variant_reader *reader, const char **out) {
    if (!reader_expect(reader, '"'))
        return false;
    size_t start = reader->scratch.size;
    int first_line = reader->line;
    while (*reader->at != '"') {
        const char *at = reader->at;
        if (!at[0] || !at[1]) {
            reader->line = first_line;
            return reader_fail(reader, "a string starts here and never ends; send all of the file");
        }
        if (*at == '\\') {
            read_escape(reader);
            continue;
        }
        size_t length = 1 + strcspn(at + 1, "\"\\\r\n");
        buffer_append(&reader->scratch, at, at[0] == '\r' && at[1] == '\n' ? 0 : length);
        reader->line += *at == '\n';
        reader->at += length;
    }
    reader->at++;
    return (*out = reader_keep(reader, start));
}

/* strtod() also knows Godot's inf, -inf and nan. */
static bool read_number(struct variant_reader *reader, double *out) {
    reader_peek(reader);
    char *end = NULL;
    *out = strtod(reader->at, &end);
    if (end == reader->at)
        return refuse_next(reader, "a number");
    reader->at = end;
    if (isinf(*out) && strncmp(end, "_neg", strlen("_neg")) == 0) {
        *out = -INFINITY;
        reader->at += strlen("_neg");
    }
    return true;
}

typedef bool item_reader(struct variant_reader *reader);

/* list := [ item { "," item } [ "," ] ] CLOSE. Each item goes on the scratch stack. */
static void *read_list(struct variant_reader *reader, item_reader *read_item, char close,
                       size_t *count) {
    size_t start = reader->scratch.size;
    for (*count = 0; !reader_accept(reader, close); ++*count)
        if (!read_item(reader) || (reader_peek(reader) != close && !reader_expect(reader, ',')))
            return NULL;
    return reader_keep(reader, start);
}

static bool push_number(struct variant_reader *reader) {
    double number = 0;
    return read_number(reader, &number) &&
           (buffer_append(&reader->scratch, &number, sizeof number) || fail_memory(reader->err));
}

static bool push_byte(struct variant_reader *reader) {
    double number = 0;
    if (!read_number(reader, &number))
        return false;
    uint8_t byte = (uint8_t)fmin(fmax(number, 0), UINT8_MAX);
    return buffer_append(&reader->scratch, &byte, 1) || fail_memory(reader->err);
}

static bool push_value(struct variant_reader *reader) {
    struct variant value;
    return reader_value(reader, &value) &&
           (buffer_append(&reader->scratch, &value, sizeof value) || fail_memory(reader->err));
}

static bool push_pair(struct variant_reader *reader) {
    return push_value(reader) && reader_expect(reader, ':') && push_value(reader);
}

static bool read_items(struct variant_reader *reader, enum variant_kind kind, const char *type,
                       char close, struct variant *out) {
    *out = (struct variant){kind, type};
    out->items =
        read_list(reader, kind == VARIANT_ARRAY ? push_value : push_pair, close, &out->count);
    return out->items;
}

/* What is written as NAME(...). Its reader starts after the opening bracket. */
struct constructor {
    const char *name;
    bool (*read)(struct variant_reader *reader, const struct constructor *self,
                 struct variant *out);
    size_t numbers; /* in all, or in each element of a packed array */
};

static bool read_numbers(struct variant_reader *reader, const struct constructor *self,
                         struct variant *out) {
    *out = (struct variant){VARIANT_NUMBERS, self->name};
    out->numbers = read_list(reader, push_number, ')', &out->count);
    bool is_packed = strncmp(self->name, "Packed", strlen("Packed")) == 0;
    if (out->numbers && (is_packed ? out->count % self->numbers : out->count != self->numbers))
        return reader_fail(reader, "a %s has %s%zu numbers, and this has %zu", self->name,
                           is_packed ? "a multiple of " : "", self->numbers, out->count);
    return out->numbers;
}

static bool read_bytes(struct variant_reader *reader, const struct constructor *self,
                       struct variant *out) {
    *out = (struct variant){VARIANT_BYTES, self->name};
    if (!reader_accept(reader, '"'))
        return (out->bytes = read_list(reader, push_byte, ')', &out->count));
    size_t start = reader->scratch.size, length = strcspn(reader->at, "\"");
    char *digits = strndup(reader->at, length);
    bool ok = digits && buffer_append_base64(&reader->scratch, digits);
    bool lacks_memory = !digits || reader->scratch.failed;
    free(digits);
    if (!ok)
        return lacks_memory ? fail_memory(reader->err)
                            : reader_fail(reader, "a PackedByteArray's string is not base64");
    reader->at += length;
    out->count = reader->scratch.size - start;
    out->bytes = reader_keep(reader, start);
    return out->bytes && reader_expect(reader, '"') && reader_expect(reader, ')');
}

static bool read_strings(struct variant_reader *reader, const struct constructor *self,
                         struct variant *out) {
    return read_items(reader, VARIANT_ARRAY, self->name, ')', out);
}

static bool read_name(struct variant_reader *reader, const struct constructor *self,
                      struct variant *out) {
    *out = (struct variant){VARIANT_STRING, self->name};
    return reader_string(reader, &out->text) && reader_expect(reader, ')');
}

static bool read_nothing(struct variant_reader *reader, const struct constructor *self,
                         struct variant *out) {
    struct variant arguments;
    *out = (struct variant){VARIANT_NULL, self->name};
    return read_strings(reader, self, &arguments);
}

/* Array[int]([1, 2]) and Dictionary[String, int]({"a": 1}) */
static bool read_typed(struct variant_reader *reader, const struct constructor *self,
                       struct variant *out) {
    (void)self;
    return reader_value(reader, out) && reader_expect(reader, ')');
}

/* Object(CLASS, "name": value, ...) */
static bool read_object(struct variant_reader *reader, const struct constructor *self,
                        struct variant *out) {
    (void)self;
    struct bytes word = reader_word(reader);
    const char *type = arena_copy(&reader->text->arena, word.data, word.size);
    if (!type)
        return fail_memory(reader->err);
    reader_accept(reader, ',');
    return read_items(reader, VARIANT_DICTIONARY, type, ')', out);
}

struct definition {
    const char *id;
    bool is_inner;
    struct reference reference;
};

static int compare_definitions(const void *a, const void *b) {
    const struct definition *first = a, *second = b;
    return first->is_inner != second->is_inner ? first->is_inner - second->is_inner
                                               : strcmp(first->id, second->id);
}

const struct reference *reader_find_reference(const struct resource_text *text, bool is_inner,
                                              const char *id) {
    void **found =
        tfind(&(struct definition){id, is_inner}, &text->references, compare_definitions);
    return found ? &((const struct definition *)*found)->reference : NULL;
}

const char *reader_id(struct variant_reader *reader, const struct variant *id) {
    const char *text = variant_is(id, VARIANT_STRING)
                           ? id->text
                           : arena_printf(&reader->text->arena, "%d", variant_int(id, 0));
    if (!text)
        (void)fail_memory(reader->err);
    return text;
}

bool reader_define(struct variant_reader *reader, const char *id, struct reference reference) {
    reference.earlier = reader->text->last_reference;
    struct definition made = {id, reference.inner != NULL, reference};
    struct definition *kept = arena_copy(&reader->text->arena, &made, sizeof made);
    void **slot = kept ? tsearch(kept, &reader->text->references, compare_definitions) : NULL;
    if (!slot)
        return fail_memory(reader->err);
    *slot = kept;
    reader->text->last_reference = &kept->reference;
    return true;
}

static bool read_reference(struct variant_reader *reader, const struct constructor *self,
                           struct variant *out) {
    struct variant written;
    const char *id = reader_value(reader, &written) ? reader_id(reader, &written) : NULL;
    if (!id)
        return false;
    *out = (struct variant){VARIANT_REFERENCE, self->name};
    out->reference = reader_find_reference(reader->text, variant_has_type(out, "SubResource"), id);
    if (!out->reference)
        return reader_fail(reader, "%s(\"%.80s\") is not defined above this line", self->name, id);
    return reader_expect(reader, ')');
}

/* Resource("res://a.png") and Resource("uid://...", "res://a.png") */
static bool read_named_file(struct variant_reader *reader, const struct constructor *self,
                            struct variant *out) {
    struct variant names;
    if (!read_strings(reader, self, &names))
        return false;
    struct reference made = {
        .type = self->name,
        .uid = names.count > 1 ? variant_text(&names.items[0], NULL) : NULL,
        .name = variant_text(variant_item(&names, names.count - 1), ""),
        .from = reader->text->main.path,
        .line = reader->line,
    };
    *out = (struct variant){VARIANT_REFERENCE, self->name};
    out->reference = arena_copy(&reader->text->arena, &made, sizeof made);
    return out->reference || fail_memory(reader->err);
}

/* clang-format off */
static const struct constructor constructors[] = {
    {"SubResource", read_reference}, {"ExtResource", read_reference}, {"Resource", read_named_file},
    {"Vector2", read_numbers, 2}, {"Vector3", read_numbers, 3}, {"Vector4", read_numbers, 4},
    {"Vector2i", read_numbers, 2}, {"Vector3i", read_numbers, 3}, {"Vector4i", read_numbers, 4},
    {"Color", read_numbers, 4}, {"Quaternion", read_numbers, 4}, {"Plane", read_numbers, 4},
    {"Rect2", read_numbers, 4}, {"Rect2i", read_numbers, 4}, {"AABB", read_numbers, 6},
    {"Transform2D", read_numbers, 6}, {"Transform3D", read_numbers, 12},
    {"Basis", read_numbers, 9}, {"Projection", read_numbers, 16},
    {"PackedInt32Array", read_numbers, 1}, {"PackedInt64Array", read_numbers, 1},
    {"PackedFloat32Array", read_numbers, 1}, {"PackedFloat64Array", read_numbers, 1},
    {"PackedVector2Array", read_numbers, 2}, {"PackedVector3Array", read_numbers, 3},
    {"PackedVector4Array", read_numbers, 4}, {"PackedColorArray", read_numbers, 4},
    {"PackedByteArray", read_bytes}, {"PackedStringArray", read_strings},
    {"NodePath", read_name}, {"StringName", read_name},
    {"Array", read_typed}, {"Dictionary", read_typed}, {"Object", read_object},
    {"Callable", read_nothing}, {"Signal", read_nothing}, {"RID", read_nothing},
};
/* clang-format on */

static bool read_constructed(struct variant_reader *reader, const struct constructor *constructor,
                             struct variant *out) {
    /* The types of a collection's elements say nothing that the elements do not. */
    if (constructor->read == read_typed && reader_accept(reader, '[')) {
        reader->at += strcspn(reader->at, "]\n");
        if (!reader_expect(reader, ']'))
            return false;
    }
    return reader_expect(reader, '(') && constructor->read(reader, constructor, out);
}

static bool read_float_or_int(struct variant_reader *reader, struct variant *out) {
    const char *start = reader->at;
    *out = (struct variant){VARIANT_NUMBER};
    if (!read_number(reader, &out->number))
        return false;
    out->type = start + strspn(start, "-0123456789") == reader->at ? "int" : "float";
    return true;
}

static bool read_worded(struct variant_reader *reader, struct variant *out) {
    const char *start = reader->at;
    struct bytes word = reader_word(reader);
    for (size_t i = 0; i < COUNT_OF(constructors); i++)
        if (bytes_are_word(word, constructors[i].name))
            return read_constructed(reader, &constructors[i], out);
    if (bytes_are_word(word, "true") || bytes_are_word(word, "false")) {
        *out = (struct variant){VARIANT_BOOL, "bool", .number = bytes_are_word(word, "true")};
        return true;
    }
    *out = (struct variant){VARIANT_NULL, "Nil"};
    if (bytes_are_word(word, "null") || bytes_are_word(word, "nil"))
        return true;
    reader->at = start;
    return bytes_start_with(word, "inf") || bytes_are_word(word, "nan")
               ? read_float_or_int(reader, out)
               : refuse_next(reader, "one of Godot 4's values");
}

static bool read_unlimited(struct variant_reader *reader, struct variant *out) {
    if (reader_accept(reader, '['))
        return read_items(reader, VARIANT_ARRAY, "Array", ']', out);
    if (reader_accept(reader, '{'))
        return read_items(reader, VARIANT_DICTIONARY, "Dictionary", '}', out);
    char next = reader_peek(reader);
    if (next == '"' || next == '&' || next == '^') {
        const char *type = next == '"' ? "String" : next == '&' ? "StringName" : "NodePath";
        *out = (struct variant){VARIANT_STRING, type};
        reader->at += next != '"';
        return reader_string(reader, &out->text);
    }
    return isdigit((unsigned char)next) || next == '-' ? read_float_or_int(reader, out)
                                                       : read_worded(reader, out);
}

bool reader_value(struct variant_reader *reader, struct variant *out) {
    if (reader->depth == MAX_DEPTH)
        return reader_fail(reader, "values are nested more than %d deep", MAX_DEPTH);
    reader->depth++;
    bool ok = read_unlimited(reader, out);
    reader->depth--;
    return ok;
}
