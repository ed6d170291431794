/* The first line is the Content-Type, and the rest the body. */
#include "api/replies.h"
#include "server/http/form.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *end = memchr(data, '\n', size);
    char *type = end ? strndup((const char *)data, end - data) : NULL;
    struct bytes body = end ? (struct bytes){end + 1, data + size - end - 1} : (struct bytes){0};
    if (form_is_multipart(type) || form_is_urlencoded(type, body)) {
        struct request request = {0};
        struct limits limits = limits_defaults();
        struct error err = {0};
        bool parsed = form_is_multipart(type) ? form_parse(type, body, &request, &err)
                                              : form_parse_urlencoded(body, &request, &err);
        expect_reason(parsed && reply_check_job(&request, &limits, &(int){0}, &err), &err);
        request_release(&request);
    }
    free(type);
    return 0;
}
