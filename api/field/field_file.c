/* field_file(): the ways in which a job may carry or name a file. */
#include "api/field/document.h"
#include "renderer/files/files.h"
#include "renderer/godot/resource_text.h"

#include <nettle/base64.h>
#include <string.h>

/* No picture or mesh is this small in base64, and few paths are this long. */
enum { SHORTEST_BASE64 = 32, LONGEST_NAME = 512 };

static bool refuse_empty(struct field field, struct error *err) {
    return field_fail(field, err, ERR_BAD_FILE, "is empty; send the file's content");
}

static bool decode_base64(struct field field, struct bytes text, struct bytes *out,
                          struct error *err) {
    const char *digits = (const char *)text.data;
    size_t size = BASE64_DECODE_LENGTH(text.size);
    uint8_t *data = arena_alloc(&field.document->arena, size + 1, 1);
    if (!data)
        return fail_memory(err);
    struct base64_decode_ctx decoder;
    if (memchr(digits, '-', text.size) || memchr(digits, '_', text.size))
        base64url_decode_init(&decoder);
    else
        base64_decode_init(&decoder);
    if (!base64_decode_update(&decoder, &size, data, text.size, digits))
        return field_fail(field, err, ERR_BAD_FILE,
                          "is not base64; send a file as a data: URI, as base64 or as a form part");
    if (text.size == 0)
        return refuse_empty(field, err);
    if (!base64_decode_final(&decoder) || size == 0)
        return field_fail(field, err, ERR_BAD_FILE,
                          "is base64 that is cut off, or lacks its = padding; send all of it");
    *out = (struct bytes){data, size};
    return true;
}

static bool decode_data_uri(struct field field, struct bytes text, struct bytes *out,
                            struct error *err) {
    static const char marker[] = ";base64,";
    const uint8_t *found =
        memmem(text.data, LESSER(text.size, LONGEST_NAME), marker, strlen(marker));
    struct bytes label;
    if (!found || !bytes_split(&text, (size_t)(found - text.data) + strlen(marker), &label))
        return field_fail(field, err, ERR_BAD_FILE,
                          "is a data: URI with no base64; write it as data:TYPE;base64,...");
    return decode_base64(field, text, out, err);
}

bool field_decode(struct field field, struct bytes *out, struct error *err) {
    struct bytes text = field_word(field);
    return bytes_start_with(text, "data:") ? decode_data_uri(field, text, out, err)
                                           : decode_base64(field, text, out, err);
}

static bool is_one_line(struct bytes text) {
    return strcspn((const char *)text.data, "\n") >= text.size;
}

bool field_is_name(struct field field) {
    struct bytes text = field_word(field);
    return !field_is_upload(field) &&
           (bytes_start_with(text, "res://") || bytes_start_with(text, "uid://"));
}

bool field_find(struct field field, const struct file **out, struct error *err) {
    struct bytes word = field_word(field);
    const char *name = arena_copy(&field.document->arena, word.data, word.size);
    if (!name)
        return fail_memory(err);
    *out = files_find(field.document->files, "", name, err);
    return *out || field_blame(field, err);
}

bool field_fetch(struct field field, struct error *err) {
    const struct file *file = NULL;
    if (!field_is_name(field))
        return true;
    if (!field_find(field, &file, err))
        return false;
    document_make_part(field.value, file->bytes, true);
    return true;
}

bool field_source(struct field field, struct bytes *out, struct error *err) {
    if (!field_is_name(field))
        return field_bytes(field, out, err);
    if (!field.document->files)
        return true;
    const struct file *file = NULL;
    if (!field_find(field, &file, err))
        return false;
    *out = file->bytes;
    return true;
}

bool field_holds_file(struct field field) {
    struct bytes text = field_word(field);
    if (field_is_upload(field) || field_is_name(field) || bytes_start_with(text, "data:"))
        return true;
    bool is_function = text.size && is_one_line(text) && text.data[text.size - 1] == ')';
    bool is_name = memchr(text.data, '.', text.size) && !memchr(text.data, ',', text.size);
    return !is_function && (is_name || text.size >= SHORTEST_BASE64);
}

bool field_file(struct field field, struct bytes *out, struct error *err) {
    struct bytes whole = {0};
    if (!field_present(field))
        return true;
    if (field_is_name(field))
        return field_source(field, out, err);
    if (!field_is_text(field) && !field_present(field_member(field, "file")))
        return field_refuse(field, "a file, as a data: URI, as base64 or as a form part", err);
    if (!field_bytes(field, &whole, err))
        return false;
    if (whole.size == 0)
        return refuse_empty(field, err);
    struct bytes text = field_word(field);
    if (bytes_start_with(text, "data:"))
        return decode_data_uri(field, text, out, err);

    bool is_base64 = strspn((const char *)text.data, BASE64_DIGITS " \t\r\n") >= text.size;
    if (field_is_upload(field) || resource_text_detect(text) ||
        (document_is_part(field.value) && !is_base64 && !is_one_line(text))) {
        *out = whole;
        return true;
    }
    if (is_base64
            ? text.size < SHORTEST_BASE64
            : is_one_line(text) && text.size < LONGEST_NAME && memchr(text.data, '.', text.size))
        return field_fail(field, err, ERR_BAD_FILE,
                          "is \"%.*s\", a file name or URL, and the service opens none; send the "
                          "file's content, as base64 or with curl -F %s=@FILE",
                          (int)LESSER(text.size, 80), (const char *)text.data, field.path);
    return decode_base64(field, text, out, err);
}
