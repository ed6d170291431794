#include "api/field/document.h"
#include "api/load/texture/strokes.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct request request = request_of("strokes", data, size);
    struct limits limits = limits_defaults();
    struct document document;
    struct recording recording = {0};
    struct drawing drawing = {0};
    struct warnings warnings = {0};
    struct error err = {0};
    bool ok = document_open(&document, &request, &limits, &err);
    struct field root = document_root(&document);
    ok = ok &&
         strokes_read(field_member(root, "strokes"), field_member(root, "format"), &warnings,
                      &recording, &err) &&
         recording_draw(&recording, &drawing, &warnings, &err);
    expect_reason(ok, &err);
    drawing_release(&drawing);
    recording_release(&recording);
    document_release(&document);
    request_release(&request);
    return 0;
}
