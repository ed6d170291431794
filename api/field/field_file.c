/* field_file(): the ways in which a job may carry a file. */
#include "api/field/document.h"

#include <nettle/base64.h>
#include <string.h>

#define BASE64_TEXT "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/= \t\r\n"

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

static bool is_one_line(struct bytes text) {
    return strcspn((const char *)text.data, "\n") >= text.size;
}

bool field_holds_file(struct field field) {
    struct bytes text = field_word(field);
    if (field_is_upload(field) || bytes_start_with(text, "data:"))
        return true;
    bool is_function = text.size && is_one_line(text) && text.data[text.size - 1] == ')';
    bool is_name = memchr(text.data, '.', text.size) && !memchr(text.data, ',', text.size);
    return !is_function && (is_name || text.size >= SHORTEST_BASE64);
}

bool field_file(struct field field, struct bytes *out, struct error *err) {
    struct bytes whole = {0};
    if (!field_present(field))
        return true;
    if (!field_is_text(field) && !field_present(field_member(field, "file")))
        return field_refuse(field, "a file, as a data: URI, as base64 or as a form part", err);
    if (!field_source(field, &whole, err))
        return false;
    if (whole.size == 0)
        return refuse_empty(field, err);
    struct bytes text = field_word(field);
    if (bytes_start_with(text, "data:"))
        return decode_data_uri(field, text, out, err);

    bool is_base64 = strspn((const char *)text.data, BASE64_TEXT) >= text.size;
    if (field_is_upload(field) ||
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
