#include "server/http/form.h"
#include "tests/unit/test.h"

#define TYPE "multipart/form-data; boundary=X"
#define HEAD(parameters) "--X\r\nContent-Disposition: form-data; " parameters "\r\n\r\n"
#define PART(parameters, content) HEAD(parameters) content "\r\n"
#define END "--X--\r\n"

/* The parts as name=content, with @ for a file. */
static void expect_parts(const char *type, const char *body, const char *expected) {
    struct request request = {0};
    struct buffer text = {0};
    struct error err = {0};
    ck_assert(form_is_multipart(type));
    expect_ok(form_parse(type, test_bytes(body), &request, &err));
    for (size_t i = 0; i < request.count; i++) {
        const struct request_part *part = &request.parts[i];
        buffer_printf(&text, "%s=%s%s|", part->name, part->is_file ? "@" : "",
                      buffer_text(&part->data));
    }
    ck_assert_str_eq(buffer_text(&text), expected);
    buffer_release(&text);
    request_release(&request);
}

TEST(form_boundary_is_found_however_it_is_written) {
    static const char *const types[] = {
        "multipart/form-data;boundary=\"X\"", "Multipart/Form-Data; Boundary=X",
        "multipart/form-data; boundary=X; charset=utf-8",
        "multipart/form-data; charset=\"a;boundary=Y\"; boundary = X "};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        expect_parts(types[i], PART("name=\"a\"", "1") END, "a=1|");
    ck_assert(!form_is_multipart("application/x-www-form-urlencoded"));
    ck_assert(!form_is_multipart(NULL));
}

TEST(form_parts_are_read_as_clients_send_them) {
    static const char *const rows[][2] = {
        {PART("name=a", "1") PART("NAME=\"b\"", "") END, "a=1|b=|"},
        {HEAD("name=a") END, "a=|"},
        {"preamble\r\n" PART("name=a", "1") "--X--", "a=1|"},
        {PART("name=a", "\r\n1\r\n") END, "a=\r\n1\r\n|"},
        {PART("name=a", "1\r\n--Xy\r\n2--X") END, "a=1\r\n--Xy\r\n2--X|"},
        {PART("filename=\"name=b;é.png\"; name=\"a\"", "1") END, "a=@1|"},
        {PART("name=a; filename*=utf-8''%C3%A9.png", "1") END, "a=@1|"},
        {PART("filename=\"x\\\"y\\\"; name=\"a\"", "1") END, "a=@1|"},
        {PART("name=\"includes.res://a b.gdshaderinc\"", "1") END,
         "includes.res://a b.gdshaderinc=1|"},
        {PART("name=a; filename=\"\"", "") PART("name=b; filename=\"b\"", "") END, "b=@|"},
        {"--X \nContent-Type: a/b\ncontent-disposition:form-data;name=a\n\n1\r\n--X--", "a=1\r|"},
        {END, ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_parts(TYPE, rows[i][0], rows[i][1]);
}

TEST(broken_forms_are_refused_with_their_cause) {
    static const char *const rows[][3] = {
        {"multipart/form-data", PART("name=a", "1") END, "names no boundary"},
        {"multipart/form-data; boundary=Y", PART("name=a", "1") END, "lacks the boundary"},
        {TYPE, "", "lacks the boundary"},
        {TYPE, PART("filename=a", "1") END, "no name"},
        {TYPE, PART("name=a\r\nContent-Transfer-Encoding: base64", "MQ==") END, "base64"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct request request = {0};
        struct error err = {0};
        expect_error(form_parse(rows[i][0], test_bytes(rows[i][1]), &request, &err), ERR_BAD_FORM,
                     rows[i][2]);
        request_release(&request);
    }
}

TEST(a_form_cut_anywhere_is_refused) {
    struct bytes body = test_bytes(PART("name=a", "1") PART("name=b", "22") "--X--");
    while (body.size-- > 0) {
        struct request request = {0};
        struct error err = {0};
        expect_error(form_parse(TYPE, body, &request, &err), ERR_BAD_FORM, "boundary");
        request_release(&request);
    }
}
