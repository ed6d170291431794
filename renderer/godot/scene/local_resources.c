#include "renderer/godot/scene/local_resources.h"

#include "renderer/godot/resource_text.h"

#include <search.h>

/* A mesh, its material, and that one's passes. */
enum { MOST_DEPTH = 40 };

struct copy {
    const struct resource *original;
    struct reference reference;
};

static int compare(const void *one, const void *other) {
    uintptr_t a = (uintptr_t)((const struct copy *)one)->original;
    uintptr_t b = (uintptr_t)((const struct copy *)other)->original;
    return (a > b) - (a < b);
}

static bool is_local(const struct variant *value) {
    return variant_is(value, VARIANT_REFERENCE) &&
           resource_bool(value->reference->inner, "resource_local_to_scene", false);
}

static const struct resource *copy_resource(struct local_resources *locals,
                                            const struct resource *original, int depth,
                                            struct error *err);

static bool redirect(struct local_resources *locals, struct variant *value, int depth,
                     struct error *err) {
    struct copy wanted = {value->reference->inner, *value->reference};
    struct copy **known = tfind(&wanted, &locals->copies, compare);
    if (!known) {
        wanted.reference.inner = copy_resource(locals, wanted.original, depth + 1, err);
        if (!wanted.reference.inner)
            return false;
        struct copy *made = arena_copy(locals->arena, &wanted, sizeof wanted);
        known = made ? tsearch(made, &locals->copies, compare) : NULL;
    }
    if (!known)
        return fail_memory(err);
    value->reference = &(*known)->reference;
    return true;
}

static const struct resource *copy_resource(struct local_resources *locals,
                                            const struct resource *original, int depth,
                                            struct error *err) {
    size_t count = original->properties.count;
    if (count > *locals->room || depth > MOST_DEPTH) {
        resource_error(original, err, ERR_LIMIT,
                       "is one of too many resources that are local to their scene");
        return NULL;
    }
    *locals->room -= count;
    struct resource *copy = resource_override(original, NULL, 0, locals->arena);
    if (!copy) {
        (void)fail_memory(err);
        return NULL;
    }
    struct property *list = (struct property *)copy->properties.list;
    for (size_t i = 0; i < count; i++)
        if (is_local(&list[i].value) && !redirect(locals, &list[i].value, depth, err))
            return NULL;
    return copy;
}

const struct resource *local_resources_apply(struct local_resources *locals,
                                             const struct resource *holder, struct error *err) {
    for (size_t i = 0; i < holder->properties.count; i++)
        if (is_local(&holder->properties.list[i].value))
            return copy_resource(locals, holder, 0, err);
    return holder;
}

static void keep(void *copy) {
    (void)copy;
}

void local_resources_release(struct local_resources *locals) {
    tdestroy(locals->copies, keep);
}
