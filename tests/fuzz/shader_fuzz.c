/* What follows a form feed is the file "lib.gdshaderinc". */
#include "renderer/gdshader/gdshader.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *feed = memchr(data, '\f', size);
    struct gdshader_file include = {"lib.gdshaderinc"};
    struct gdshader_input input = {
        {"main.gdshader", {data, size}}, &include, feed != NULL, .driver_cuts_loops = true};
    if (feed) {
        input.shader.text.size = feed - data;
        include.text = (struct bytes){feed + 1, data + size - feed - 1};
    }
    struct limits limits = limits_defaults();
    struct program program;
    struct error err = {0};
    bool ok = gdshader_compile(&input, &limits, &program, &err);
    expect_reason(ok, &err);
    if (ok)
        program_release(&program);
    return 0;
}
