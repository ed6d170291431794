#include "server/http/body.h"

#include "server/http/form.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <string.h>

enum {
    UNCLAIMED_BYTES = 128 << 10, /* so that a small job gets in however short memory is */
    JSON_VALUE_BYTES = 100,
    DEFLATE_MOST_RATIO = 1032,
};

static bool is_gzip(const char *encoding) {
    return encoding && (!strcasecmp(encoding, "gzip") || !strcasecmp(encoding, "x-gzip"));
}

bool body_check_encoding(const struct exchange *exchange, struct error *err) {
    const char *encoding = exchange_header(exchange, "Content-Encoding");
    /* Clients name their charset here by mistake, so only compressions are refused. */
    static const char *const compressions[] = {"gzip", "deflate", "br", "zstd", "compress"};
    for (size_t i = 0; encoding && !is_gzip(encoding) && i < COUNT_OF(compressions); i++)
        if (strcasestr(encoding, compressions[i]))
            return fail(err, ERR_BAD_ENCODING,
                        "the Content-Encoding is %.40s; send the body as it is, or in gzip",
                        encoding);
    return true;
}

/* Raises what the budget counts for this exchange to `bytes`. */
static bool claim(struct exchange *exchange, size_t bytes, struct error *err) {
    if (bytes <= GREATER(exchange->claimed, UNCLAIMED_BYTES))
        return true;
    if (!pool_claim_upload(exchange->service->pool, bytes - exchange->claimed, err))
        return false;
    exchange->claimed = bytes;
    return true;
}

bool body_append(struct exchange *exchange, struct bytes more, struct error *err) {
    return claim(exchange, exchange->body.size + more.size, err) &&
           (buffer_append(&exchange->body, more.data, more.size) || fail_memory(err));
}

/* A gzip file may be several, one after another. */
static enum libdeflate_result inflate_members(struct bytes packed, struct buffer *out,
                                              size_t most) {
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    enum libdeflate_result result = decompressor && buffer_reserve(out, most)
                                        ? LIBDEFLATE_SUCCESS
                                        : LIBDEFLATE_INSUFFICIENT_SPACE;
    while (packed.size && result == LIBDEFLATE_SUCCESS) {
        size_t taken = 0, given = 0;
        result =
            libdeflate_gzip_decompress_ex(decompressor, packed.data, packed.size,
                                          out->data + out->size, most - out->size, &taken, &given);
        bytes_split(&packed, taken, &(struct bytes){0});
        buffer_commit(out, given);
    }
    libdeflate_free_decompressor(decompressor);
    return result;
}

static bool unpack(struct exchange *exchange, struct error *err) {
    struct buffer packed = exchange->body;
    int64_t limit = exchange->service->options->max_body;
    size_t most = LESSER((size_t)limit, packed.size * DEFLATE_MOST_RATIO);
    if (!claim(exchange, packed.size + most, err))
        return false;
    exchange->body = (struct buffer){0};
    enum libdeflate_result result = inflate_members(buffer_bytes(&packed), &exchange->body, most);
    buffer_release(&packed);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
        return fail(err, ERR_BODY_TOO_LARGE,
                    "the body unpacks to over this server's limit of %" PRId64
                    " bytes; send smaller files",
                    limit);
    return result == LIBDEFLATE_SUCCESS ||
           fail(err, ERR_BAD_ENCODING,
                "the Content-Encoding is gzip, but the body is not, or is cut short");
}

/* The body, its parts and their strings, and the JSON values that it could hold. */
VECTORISED static size_t bytes_to_read(struct bytes body, int64_t most_values) {
    size_t values = 1;
    for (size_t i = 0; i < body.size; i++)
        values += (body.data[i] == ',') | (body.data[i] == '[') | (body.data[i] == '{');
    return 3 * body.size + LESSER(values, (size_t)most_values) * JSON_VALUE_BYTES;
}

bool body_read(struct exchange *exchange, struct request *request, struct error *err) {
    if (is_gzip(exchange_header(exchange, "Content-Encoding")) && !unpack(exchange, err))
        return false;
    struct bytes body = buffer_bytes(&exchange->body);
    const char *content_type = exchange_header(exchange, "Content-Type");
    if (bytes_start_with(body, "\x1f\x8b"))
        return fail(err, ERR_BAD_JSON,
                    "the body is in gzip; say so with the header Content-Encoding: gzip");
    if (!claim(exchange, bytes_to_read(body, exchange->service->options->limits.json_values), err))
        return false;
    if (form_is_multipart(content_type))
        return form_parse(content_type, body, request, err);
    if (form_is_urlencoded(content_type, body))
        return form_parse_urlencoded(body, request, err);
    struct request_part *part = request_add(request, "job", false, err);
    if (!part)
        return false;
    part->data = exchange->body;
    exchange->body = (struct buffer){0};
    return true;
}

void body_release(struct exchange *exchange) {
    buffer_release(&exchange->body);
    if (exchange->claimed)
        pool_return_upload(exchange->service->pool, exchange->claimed);
    exchange->claimed = 0;
}
