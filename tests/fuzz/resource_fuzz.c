#include "renderer/godot/resource_text.h"
#include "tests/fuzz/fuzz.h"

static void use(const struct resource *resource) {
    double numbers[16];
    for (size_t i = 0; i < resource->properties.count; i++) {
        const struct variant *value = resource_value(resource, resource->properties.list[i].name);
        if (!value)
            abort();
        variant_numbers(value, COUNT_OF(numbers), numbers);
        variant_transform(value);
        variant_int(variant_member(value, "key"), 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct request request = request_of("file", data, size);
    struct file file = {"res://a.tscn", buffer_bytes(&request.parts[0].data)};
    struct error err = {0};
    struct resource_text *text = resource_text_detect(file.bytes)
                                     ? resource_text_read(&file, &err)
                                     : resource_text_read_settings(&file, &err);
    expect_reason(text, &err);
    for (size_t i = 0; text && i <= text->node_count; i++)
        use(i ? &text->nodes[i - 1].resource : &text->main);
    resource_text_destroy(text);
    request_release(&request);
    return 0;
}
