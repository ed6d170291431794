#include "server/http/form.h"

#include <ctype.h>
#include <microhttpd.h>
#include <stdio.h>
#include <string.h>

enum { MAX_BOUNDARY = 200, MAX_HEADER = 4096 };

struct form {
    struct bytes rest;
    char delimiter[MAX_BOUNDARY + 4]; /* a line feed, two dashes and the boundary */
    bool crlf;                        /* lines end as they should, not in a bare line feed */
};

struct part_headers {
    char name[MAX_HEADER];
    bool is_file, has_empty_file_name;
};

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t");
}

/* What follows `word`, in any case, or NULL if `text` does not start with it. */
static const char *after(const char *text, const char *word) {
    return strncasecmp(text, word, strlen(word)) == 0 ? skip_spaces(text + strlen(word)) : NULL;
}

/* Browsers do not escape backslashes, so one counts only before a quote that is not the last. */
static bool is_escaped_quote(const char *at) {
    return at[0] == '\\' && at[1] == '"' && strchr(at + 2, '"') && *skip_spaces(at + 2) != ';';
}

/* value := token | '"' text '"'. Returns what follows it. */
static const char *read_value(const char *at, char *value, size_t capacity) {
    bool quoted = *at == '"';
    size_t size = 0;
    for (at += quoted; *at && *at != (quoted ? '"' : ';'); at++) {
        at += quoted && is_escaped_quote(at);
        if (size + 1 < capacity)
            value[size++] = *at;
    }
    while (!quoted && size && strchr(" \t", value[size - 1]))
        size--;
    value[size] = 0;
    return at;
}

/* header := type { ";" name "=" value } */
static bool find_parameter(const char *header, const char *name, char *value, size_t capacity) {
    for (const char *at = strchr(header, ';'); at; at = strchr(at, ';')) {
        const char *rest = after(skip_spaces(++at), name);
        at += strcspn(at, "=;");
        if (*at != '=')
            continue;
        bool wanted = rest == at;
        at = read_value(skip_spaces(at + 1), value, capacity);
        if (wanted)
            return true;
    }
    value[0] = 0;
    return false;
}

bool form_is_multipart(const char *content_type) {
    return content_type && after(skip_spaces(content_type), "multipart/form-data");
}

static bool cut_short(struct error *err) {
    return fail(err, ERR_BAD_FORM,
                "the form ends before its closing boundary; it was cut short, or its "
                "Content-Length is too small");
}

/* Takes a line, without its ending. */
static bool take_line(struct form *form, struct bytes *line) {
    const uint8_t *end = form->rest.size ? memchr(form->rest.data, '\n', form->rest.size) : NULL;
    if (!end || !bytes_split(&form->rest, end + 1 - form->rest.data, line))
        return false;
    line->size -= line->size > 1 && end[-1] == '\r' ? 2 : 1;
    return true;
}

/* Whether `tail`, which follows the boundary's text, makes that a boundary and not content. */
static bool ends_boundary(struct bytes tail) {
    if (bytes_start_with(tail, "--"))
        return true;
    size_t at = 0;
    while (at < tail.size && (tail.data[at] == ' ' || tail.data[at] == '\t'))
        at++;
    return at < tail.size && (tail.data[at] == '\r' || tail.data[at] == '\n');
}

/* Takes all up to the next boundary, and the boundary's text. Part of the line break before a
 * boundary may have been taken already, when there is nothing between the two. */
static bool take_content(struct form *form, struct bytes *content) {
    const uint8_t *start = form->rest.data, *end = start + form->rest.size;
    size_t size = strlen(form->delimiter);
    if (bytes_start_with(form->rest, form->delimiter + 1) &&
        ends_boundary((struct bytes){start + size - 1, form->rest.size - size + 1})) {
        bytes_split(&form->rest, size - 1, content);
        content->size = 0;
        return true;
    }
    for (const uint8_t *at = start; (at = memmem(at, end - at, form->delimiter, size)); at++) {
        struct bytes tail = {at + size, end - at - size};
        if (ends_boundary(tail)) {
            *content =
                (struct bytes){start, at - start - (form->crlf && at > start && at[-1] == '\r')};
            form->rest = tail;
            return true;
        }
    }
    return false;
}

static bool read_header(const char *line, struct part_headers *headers, struct error *err) {
    const char *disposition = after(line, "Content-Disposition:");
    const char *encoding = after(line, "Content-Transfer-Encoding:");
    if (encoding && !after(encoding, "binary") && !after(encoding, "8bit") &&
        !after(encoding, "7bit"))
        return fail(err, ERR_BAD_FORM,
                    "a part has the Content-Transfer-Encoding %.40s; send its bytes as they are",
                    encoding);
    if (disposition) {
        char file_name[8];
        find_parameter(disposition, "name", headers->name, sizeof headers->name);
        headers->is_file = find_parameter(disposition, "filename*", file_name, sizeof file_name) ||
                           find_parameter(disposition, "filename", file_name, sizeof file_name);
        headers->has_empty_file_name = headers->is_file && !file_name[0];
    }
    return true;
}

static bool take_headers(struct form *form, struct part_headers *headers, struct error *err) {
    for (struct bytes line; take_line(form, &line);) {
        char text[MAX_HEADER];
        if (line.size == 0)
            return headers->name[0] ||
                   fail(err, ERR_BAD_FORM,
                        "a part of the form has no name; give each a header such as "
                        "Content-Disposition: form-data; name=\"effect\"");
        if (line.size >= sizeof text || memchr(line.data, 0, line.size))
            return fail(err, ERR_BAD_FORM,
                        "a part's header is not text of under %d bytes; an empty line must come "
                        "between the headers and the content",
                        MAX_HEADER);
        memcpy(text, line.data, line.size);
        text[line.size] = 0;
        if (!read_header(text, headers, err))
            return false;
    }
    return cut_short(err);
}

/* part := line-break { header line-break } line-break content boundary */
static bool take_part(struct form *form, struct request *request, struct error *err) {
    struct part_headers headers = {0};
    struct bytes padding, content;
    if (!take_line(form, &padding))
        return cut_short(err);
    form->crlf = padding.data[padding.size] == '\r';
    if (!take_headers(form, &headers, err))
        return false;
    if (!take_content(form, &content))
        return cut_short(err);
    /* What a browser sends for a file input that was left alone. */
    if (headers.has_empty_file_name && content.size == 0)
        return true;
    struct request_part *part = request_add(request, headers.name, headers.is_file, err);
    return part && (buffer_append(&part->data, content.data, content.size) || fail_memory(err));
}

bool form_parse(const char *content_type, struct bytes body, struct request *request,
                struct error *err) {
    struct form form = {.rest = body};
    struct bytes preamble;
    char boundary[MAX_BOUNDARY + 1];
    if (!find_parameter(content_type, "boundary", boundary, sizeof boundary) || !boundary[0])
        return fail(err, ERR_BAD_FORM,
                    "the Content-Type names no boundary; leave that header to the library that "
                    "builds the form");
    snprintf(form.delimiter, sizeof form.delimiter, "\n--%s", boundary);
    if (body.size == 0 || !take_content(&form, &preamble))
        return fail(err, ERR_BAD_FORM,
                    "the body lacks the boundary \"%s\" that the Content-Type names; leave that "
                    "header to the library that builds the form",
                    boundary);
    while (!bytes_start_with(form.rest, "--"))
        if (!take_part(&form, request, err))
            return false;
    return true;
}

bool form_is_urlencoded(const char *content_type, struct bytes body) {
    return content_type && after(skip_spaces(content_type), "application/x-www-form-urlencoded") &&
           body.size && isalpha(body.data[0]) && memchr(body.data, '=', body.size);
}

/* Takes all before the next `mark`, and that. */
static struct bytes take_until(struct bytes *text, char mark) {
    const uint8_t *end = text->size ? memchr(text->data, mark, text->size) : NULL;
    struct bytes front;
    bytes_split(text, end ? (size_t)(end - text->data) : text->size, &front);
    bytes_split(text, end != NULL, &(struct bytes){0});
    return front;
}

static bool unescape(struct bytes text, struct buffer *out, struct error *err) {
    if (!buffer_append(out, text.data, text.size))
        return fail_memory(err);
    for (char *plus = (char *)out->data; (plus = strchr(plus, '+'));)
        *plus = ' ';
    out->size = MHD_http_unescape((char *)out->data);
    return true;
}

static bool add_pair(struct bytes pair, struct request *request, struct error *err) {
    struct buffer name = {0};
    struct request_part *part = NULL;
    if (unescape(take_until(&pair, '='), &name, err) &&
        (strlen(buffer_text(&name)) == name.size ||
         fail(err, ERR_BAD_FORM, "a name in the form holds %%00")))
        part = request_add(request, buffer_text(&name), false, err);
    buffer_release(&name);
    return part && unescape(pair, &part->data, err);
}

bool form_parse_urlencoded(struct bytes body, struct request *request, struct error *err) {
    if (memchr(body.data, 0, body.size))
        return fail(err, ERR_BAD_FORM,
                    "the form holds bytes that are not escaped; send files as multipart/form-data");
    while (body.size) {
        struct bytes pair = take_until(&body, '&');
        if (pair.size && !add_pair(pair, request, err))
            return false;
    }
    return true;
}
