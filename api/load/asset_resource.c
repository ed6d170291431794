#include "api/load/asset_resource.h"

#include "api/field/field_files.h"

bool field_resource(struct assets *assets, struct field field, const struct resource **out,
                    struct error *err) {
    struct bytes word = field_word(field);
    const struct file *file = NULL;
    if (!field_present(field))
        return true;
    if (field_is_name(field)) {
        const char *name = arena_copy(&assets->arena, word.data, word.size);
        if (!name)
            return fail_memory(err);
        *out = resource_load(assets, "", name, err);
    } else {
        if (!field_named_file(field, &file, err))
            return false;
        *out = resource_of_file(assets, file, err);
    }
    return *out || field_blame(field, err);
}
