/* Resources and values that are made in code, in the form that a text file would give them. */
#pragma once

#include "renderer/godot/resource_text.h"
#include "renderer/model/trs.h"

/* Set the first two. Once memory runs out `failed` stays set, and what is made is harmless but
 * incomplete, so that a run of calls needs one check at its end. */
struct draft {
    struct arena *arena;
    const char *path; /* of the file that the resources are said to be of */
    struct buffer properties;
    bool failed;
};

/* Gives `memory`, and notes if it is NULL. */
void *draft_check(struct draft *draft, void *memory);

#define draft_alloc(draft, count, size) draft_check(draft, arena_alloc((draft)->arena, count, size))
#define draft_printf(draft, ...)                                                                   \
    draft_text_or_empty(draft, arena_printf((draft)->arena, __VA_ARGS__))
const char *draft_text_or_empty(struct draft *draft, char *text);

static inline struct variant draft_number(double number) {
    return (struct variant){VARIANT_NUMBER, "float", .number = number};
}

static inline struct variant draft_bool(bool value) {
    return (struct variant){VARIANT_BOOL, "bool", .number = value};
}

/* Borrows `text`. */
static inline struct variant draft_string(const char *text) {
    return (struct variant){VARIANT_STRING, "String", .text = text};
}

/* These copy what they are given. */
struct variant draft_numbers(struct draft *draft, const char *type, size_t count,
                             const double *numbers);
struct variant draft_transform(struct draft *draft, mat4 matrix);
struct variant draft_trs(struct draft *draft, const struct trs *trs);
struct variant draft_reference(struct draft *draft, struct reference reference);

/* Adds a property to the next resource. Borrows `name`. */
void draft_set(struct draft *draft, const char *name, struct variant value);

/* A resource of the properties that have been set since the last. */
struct resource draft_resource(struct draft *draft, const char *type, const char *id);

/* Likewise, as a reference to it. `imported` is as struct resource has it. */
struct variant draft_sub_resource(struct draft *draft, const char *type, const char *id,
                                  const void *imported);

/* False if memory ran out. */
bool draft_end(struct draft *draft, struct error *err);
