/* Values that may be constant, or {"from", "to"}, or {"keys"}. */
#pragma once

#include "api/field/field.h"
#include "renderer/scene/animation.h"

struct value_type {
    int size; /* in numbers */
    bool (*read)(struct field field, const struct value_type *type, double *out, struct error *err);
    double least, most;  /* for value_number */
    const void *context; /* for other readers */
};

bool value_number(struct field field, const struct value_type *type, double *out,
                  struct error *err);

/* An absent field gives `fallback`, or zeros if that is NULL. The result lives in `arena`. */
bool animated_field_read(struct field field, const struct value_type *type, const double *fallback,
                         struct arena *arena, struct animated *out, struct error *err);
