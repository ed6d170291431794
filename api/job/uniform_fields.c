#include "api/job/uniform_fields.h"

#include "api/field/animated_field.h"

#include <stdio.h>
#include <string.h>

static bool read_enum(struct field field, const struct uniform *uniform, double *out,
                      struct error *err) {
    int choice = 0;
    if (!field_choice(field, uniform->enum_names, &choice, err))
        return false;
    *out = uniform->enum_values ? uniform->enum_values[choice] : choice;
    return true;
}

static bool read_scalar(struct field field, const struct uniform *uniform, double *out,
                        struct error *err) {
    if (!field_present(field))
        return field_refuse(field, "a value", err);
    if (uniform->scalar == SCALAR_FLOAT)
        return field_number(field, -FIELD_HUGE, FIELD_HUGE, out, err);
    if (uniform->scalar == SCALAR_BOOL) {
        bool truth = false;
        bool ok = field_bool(field, &truth, err);
        *out = truth;
        return ok;
    }
    /* A name comes first, as it may look like a number. Hints never refuse a number. */
    struct error not_a_name = {0};
    if (uniform->enum_names && read_enum(field, uniform, out, &not_a_name))
        return true;
    bool is_signed = uniform->scalar == SCALAR_INT;
    if (field_whole(field, is_signed ? INT32_MIN : 0, is_signed ? INT32_MAX : UINT32_MAX, out, err))
        return true;
    if (not_a_name.code)
        *err = not_a_name;
    return false;
}

typedef bool item_reader(struct field field, const struct uniform *uniform, double *out,
                         struct error *err);

static bool read_items(struct field array, const struct uniform *uniform, item_reader *read,
                       int stride, double *out, struct error *err) {
    int index = 0;
    for (cJSON *item = array.value->child; item; item = item->next, index++)
        if (!read(field_child(array, item, index), uniform, out + index * stride, err))
            return false;
    return true;
}

static int count_items(struct field field) {
    return cJSON_IsArray(field.value) ? cJSON_GetArraySize(field.value) : -1;
}

static bool read_column(struct field field, const struct uniform *uniform, double *out,
                        struct error *err) {
    return (field_present(field) || field_refuse(field, "a column", err)) &&
           field_numbers(field, uniform->rows, out, err);
}

static bool read_element(struct field field, const struct uniform *uniform, double *out,
                         struct error *err) {
    int size = uniform->rows * uniform->columns;
    if (size == 1)
        return read_scalar(field, uniform, out, err);
    if (!field_expand(field, err))
        return false;
    if (count_items(field) == size)
        return read_items(field, uniform, read_scalar, 1, out, err);
    if (uniform->columns > 1 && count_items(field) == uniform->columns)
        return read_items(field, uniform, read_column, uniform->rows, out, err);

    struct color color = {0};
    bool can_be_color = uniform->scalar == SCALAR_FLOAT && uniform->columns == 1 && size >= 3;
    if (!can_be_color || !(uniform->is_color || color_parse(field_word(field), &color))) {
        char wanted[96];
        snprintf(wanted, sizeof wanted, "a %.16s: %d %s in [brackets]%s", uniform->type, size,
                 uniform->scalar == SCALAR_BOOL ? "booleans" : "numbers",
                 uniform->columns > 1 ? ", by columns" : "");
        return field_refuse(field, wanted, err);
    }
    if (!field_bright_color(field, &color, err))
        return false;
    memcpy(out, (double[]){color.r, color.g, color.b, color.a}, (size_t)size * sizeof *out);
    for (int i = 0; i < 3 && uniform->colors_to_linear; i++)
        out[i] = color_to_linear((float)out[i]);
    return true;
}

/* An array may be short, as in Godot, and its elements may be run together as plain numbers. */
static bool read_uniform(struct field field, const struct value_type *type, double *out,
                         struct error *err) {
    const struct uniform *uniform = type->context;
    if (!uniform->array_length)
        return read_element(field, uniform, out, err);
    if (!field_array(field, err))
        return false;
    int size = uniform->rows * uniform->columns, count = count_items(field);
    bool is_flat = cJSON_IsNumber(field.value->child);
    if (is_flat ? count > type->size || count % size : count > uniform->array_length)
        return field_fail(field, err, ERR_BAD_VALUE, "has %d values; give up to %d of type %s",
                          count, uniform->array_length, uniform->type);
    return is_flat ? read_items(field, uniform, read_scalar, 1, out, err)
                   : read_items(field, uniform, read_element, size, out, err);
}

static void refuse_unknown(struct field member, bool is_texture, const struct program *program,
                           struct error *err) {
    int count = is_texture ? program->sampler_count : program->uniform_count;
    const char **names = calloc((size_t)count + 1, sizeof *names);
    if (!names) {
        (void)fail_memory(err);
        return;
    }
    for (int i = 0; i < count; i++)
        names[i] = is_texture ? program->samplers[i].name : program->uniforms[i].name;
    field_unknown(member, is_texture ? "texture" : "uniform", names, err);
    free(names);
}

bool uniform_fields_stray(struct field member, bool is_texture, const struct program *program,
                          struct warnings *warnings, struct error *err) {
    const char *name = member.value->string;
    if ((is_texture ? program_find_uniform : program_find_sampler)(program, name) >= 0)
        return field_fail(member, err, ERR_BAD_VALUE, "is %s sampler; set it as %s.%.64s",
                          is_texture ? "no" : "a", is_texture ? "uniforms" : "textures", name);
    for (const char *const *inactive = program->inactive_uniforms; inactive && *inactive;
         inactive++) {
        if (strcmp(*inactive, name) == 0) {
            warnings_add(warnings, "%s has no effect: it is declared in an #if branch that is off",
                         member.path);
            return true;
        }
    }
    refuse_unknown(member, is_texture, program, err);
    return false;
}

bool uniform_fields_read(struct field uniforms, const struct program *program, struct arena *arena,
                         struct animated *values, struct warnings *warnings, struct error *err) {
    for (cJSON *member = uniforms.value ? uniforms.value->child : NULL; member;
         member = member->next)
        if (program_find_uniform(program, member->string) < 0 &&
            !uniform_fields_stray(field_child(uniforms, member, 0), false, program, warnings, err))
            return false;
    for (int i = 0; i < program->uniform_count; i++) {
        const struct uniform *uniform = &program->uniforms[i];
        struct field field = field_member(uniforms, uniform->name);
        struct value_type type = {uniform_size(uniform), read_uniform, .context = uniform};
        if (field_present(field) &&
            !animated_field_read(field, &type, NULL, arena, &values[i], err))
            return false;
    }
    return true;
}
