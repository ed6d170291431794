/* The first line is the Content-Type, and the rest the body. */
#include "api/replies.h"
#include "server/http/form.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *end = memchr(data, '\n', size);
    char *type = end ? strndup((const char *)data, end - data) : NULL;
    if (form_is_multipart(type)) {
        struct bytes body = {end + 1, data + size - end - 1};
        struct request request = {0};
        struct limits limits = limits_defaults();
        struct error err = {0};
        expect_reason(form_parse(type, body, &request, &err) &&
                          reply_check_job(&request, &limits, &(int){0}, &err),
                      &err);
        request_release(&request);
    }
    free(type);
    return 0;
}
