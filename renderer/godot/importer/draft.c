#include "renderer/godot/importer/draft.h"

#include "renderer/model/transform.h"

void *draft_check(struct draft *draft, void *memory) {
    draft->failed |= !memory;
    return memory;
}

const char *draft_text_or_empty(struct draft *draft, char *text) {
    return draft_check(draft, text) ? text : "";
}

static void *keep(struct draft *draft, const void *data, size_t size) {
    return draft_check(draft, arena_copy(draft->arena, size ? data : "", size));
}

struct variant draft_numbers(struct draft *draft, const char *type, size_t count,
                             const double *numbers) {
    const double *kept = keep(draft, numbers, count * sizeof *numbers);
    return (struct variant){VARIANT_NUMBERS, type, kept ? count : 0, .numbers = kept};
}

struct variant draft_transform(struct draft *draft, mat4 matrix) {
    double numbers[12];
    for (int i = 0; i < 12; i++)
        numbers[i] = i < 9 ? matrix[i % 3][i / 3] : matrix[3][i - 9];
    return draft_numbers(draft, "Transform3D", COUNT_OF(numbers), numbers);
}

struct variant draft_trs(struct draft *draft, const struct trs *trs) {
    mat4 matrix;
    struct transform exact = transform_from_trs(trs);
    transform_to_matrix(&exact, matrix);
    return draft_transform(draft, matrix);
}

struct variant draft_reference(struct draft *draft, struct reference reference) {
    reference.from = draft->path;
    const struct reference *kept = keep(draft, &reference, sizeof reference);
    return (struct variant){kept ? VARIANT_REFERENCE : VARIANT_NULL, "Object", .reference = kept};
}

void draft_set(struct draft *draft, const char *name, struct variant value) {
    struct property property = {name, value};
    draft->failed |= !buffer_append(&draft->properties, &property, sizeof property);
}

struct resource draft_resource(struct draft *draft, const char *type, const char *id) {
    struct resource resource = {type, draft->path, id};
    const struct property *list = keep(draft, draft->properties.data, draft->properties.size);
    draft->failed |= list && !properties_index(&resource.properties, list,
                                               draft->properties.size / sizeof *list, draft->arena);
    buffer_clear(&draft->properties);
    return resource;
}

struct variant draft_sub_resource(struct draft *draft, const char *type, const char *id,
                                  const void *imported) {
    struct resource resource = draft_resource(draft, type, id);
    resource.imported = imported;
    return draft_reference(
        draft, (struct reference){keep(draft, &resource, sizeof resource), type, .name = id});
}

bool draft_end(struct draft *draft, struct error *err) {
    buffer_release(&draft->properties);
    return !draft->failed || fail_memory(err);
}
