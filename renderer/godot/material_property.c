#include "renderer/godot/material_property.h"

#include "renderer/godot/texture.h"

#include <stdio.h>
#include <string.h>

static bool skip_prefix(const char **name, const char *prefix) {
    bool has_it = strncmp(*name, prefix, strlen(prefix)) == 0;
    *name += has_it ? strlen(prefix) : 0;
    return has_it;
}

/* Where a property's name leads. Each index is -1 where it does not. */
struct target {
    const struct material *material;
    int uniform, sampler;
};

static struct target target_of(const struct material *material, const char *name) {
    while (material && skip_prefix(&name, "next_pass:"))
        material = material->next_pass;
    struct target target = {material, -1, -1};
    if (!material)
        return target;
    const struct program *program = material->program;
    const char *scope = skip_prefix(&name, "instance_shader_parameters/") ? "instance" : "";
    /* The last two are from early versions of Godot 4. */
    (void)(skip_prefix(&name, "shader_parameter/") || skip_prefix(&name, "shader_param/") ||
           skip_prefix(&name, "shader_uniform/"));
    int uniform = program_find_uniform(program, name),
        sampler = program_find_sampler(program, name);
    if (uniform >= 0) {
        const char *own_scope = program->uniforms[uniform].scope;
        target.uniform = strcmp(own_scope ? own_scope : "", scope) == 0 ? uniform : -1;
    }
    if (sampler >= 0 && !*scope && !program->samplers[sampler].is_global &&
        program->samplers[sampler].source == SOURCE_JOB)
        target.sampler = sampler;
    return target;
}

bool material_property_exists(const struct material *material, const char *name) {
    struct target target = target_of(material, name);
    return target.uniform >= 0 || target.sampler >= 0;
}

/* In 3D, Godot takes a Color to linear light and a vector as it is, whatever the uniform's hint.
 * The scene converts by the hint. */
static void settle_color(const struct uniform *uniform, bool is_color, double *element) {
    for (int i = 0; i < 3 && uniform->rows >= 3 && uniform->scalar == SCALAR_FLOAT; i++) {
        if (is_color && uniform->colors_to_linear)
            element[i] = color_to_linear((float)element[i]);
        else if (!is_color && uniform->to_linear)
            element[i] = color_to_srgb((float)element[i]);
    }
}

static void convert_element(const struct uniform *uniform, const struct variant *value,
                            double *out) {
    if (uniform->columns > 1) {
        mat4s matrix = variant_transform(value);
        for (int column = 0; column < uniform->columns; column++)
            for (int row = 0; row < uniform->rows; row++)
                *out++ = matrix.raw[column][row];
    } else if (uniform->rows == 1) {
        *out = variant_number(value, 0);
    } else if (uniform->scalar == SCALAR_BOOL) {
        /* The editor shows a bvec as flags. */
        for (int i = 0; i < uniform->rows; i++)
            out[i] = ((unsigned)variant_int(value, 0) >> i) & 1;
    } else if (!variant_is(value, VARIANT_NUMBER)) {
        variant_numbers(value, (size_t)uniform->rows, out);
        settle_color(uniform, variant_has_type(value, "Color"), out);
    }
}

/* How many numbers each element of a packed array has, where its type says. */
static size_t packed_stride(const struct variant *value, size_t fallback) {
    if (variant_has_type(value, "PackedVector2Array"))
        return 2;
    if (variant_has_type(value, "PackedVector3Array"))
        return 3;
    if (variant_has_type(value, "PackedVector4Array") ||
        variant_has_type(value, "PackedColorArray"))
        return 4;
    return fallback;
}

static void convert_array(const struct uniform *uniform, const struct variant *value, double *out) {
    size_t size = (size_t)uniform->rows * (size_t)uniform->columns;
    size_t length = (size_t)uniform->array_length, stride = packed_stride(value, size);
    if (variant_is(variant_item(value, 0), VARIANT_NUMBERS)) {
        for (size_t i = 0; i < LESSER(length, value->count); i++)
            convert_element(uniform, variant_item(value, i), out + i * size);
        return;
    }
    if (stride == size)
        variant_numbers(value, length * size, out);
    else
        for (size_t i = 0; i < LESSER(length, value->count / stride); i++)
            memcpy(out + i * size, value->numbers + i * stride, LESSER(size, stride) * sizeof *out);
    for (size_t i = 0; i < length && uniform->columns == 1; i++)
        settle_color(uniform, variant_has_type(value, "PackedColorArray"), out + i * size);
}

static void set_uniform(const struct material *material, int index, const struct variant *value) {
    const struct uniform *uniform = &material->program->uniforms[index];
    double *out = material->values[index].keys[0].value;
    size_t size = (size_t)uniform_size(uniform);
    bool is_null = !value || value->kind == VARIANT_NULL;
    material->values[index].key_count = 1;
    memset(out, 0, size * sizeof *out);
    if (uniform->defaults && (is_null || uniform->columns > 1))
        memcpy(out, uniform->defaults, size * sizeof *out);
    if (is_null)
        return;
    (uniform->array_length ? convert_array : convert_element)(uniform, value, out);
    for (size_t i = 0; i < size && uniform->scalar != SCALAR_FLOAT; i++)
        out[i] = uniform->scalar == SCALAR_BOOL ? out[i] != 0
                 : uniform->scalar == SCALAR_INT
                     ? fmin(fmax(trunc(out[i]), INT32_MIN), INT32_MAX)
                     : (uint32_t)(int64_t)fmin(fmax(out[i], INT32_MIN), UINT32_MAX);
}

bool material_property_set_numbers(struct material *material, const char *name,
                                   const struct variant *value) {
    struct target target = target_of(material, name);
    if (target.uniform >= 0)
        set_uniform(target.material, target.uniform, value);
    return target.uniform >= 0;
}

static bool load_texture(const struct sampler *sampler, const struct resource *resource,
                         struct assets *assets, struct texture **out, struct error *err) {
    if (!texture_of_resource(assets, resource, out, err))
        return false;
    if (*out && ((*out)->shape != sampler->shape || sampler->scalar != SCALAR_FLOAT)) {
        resource_warn(resource, assets->warnings, "is left out: the %s %.64s cannot read it",
                      sampler->type, sampler->name);
        *out = NULL;
    }
    return true;
}

static bool load_value(const struct sampler *sampler, const struct variant *value,
                       struct assets *assets, struct texture **out, struct error *err) {
    const struct resource *resource = NULL;
    return resource_follow(assets, value, &resource, err) &&
           load_texture(sampler, resource, assets, out, err);
}

static bool set_sampler(const struct material *material, int index, const struct variant *value,
                        struct assets *assets, struct error *err) {
    const struct sampler *sampler = &material->program->samplers[index];
    struct slot *slot = &material->slots[index];
    if (sampler->is_unused)
        return true;
    if (!sampler->array_length)
        return load_value(sampler, value, assets, &slot->texture, err);
    slot->elements =
        arena_alloc(&assets->arena, (size_t)sampler->array_length, sizeof(struct texture *));
    if (!slot->elements)
        return fail_memory(err);
    for (size_t i = 0; i < (size_t)sampler->array_length; i++) {
        if (!load_value(sampler, variant_item(value, i), assets, &slot->elements[i], err))
            return false;
        /* Godot fills a gap with the texture before it. */
        if (!slot->elements[i] && i > 0)
            slot->elements[i] = slot->elements[i - 1];
    }
    return true;
}

bool material_property_set(struct material *material, const char *name, const struct variant *value,
                           struct assets *assets, struct error *err) {
    struct target target = target_of(material, name);
    if (target.uniform >= 0)
        set_uniform(target.material, target.uniform, value);
    return target.sampler < 0 || set_sampler(target.material, target.sampler, value, assets, err);
}

bool material_property_is_listed(const char *const *names, const char *name) {
    while (names && *names && strcmp(*names, name) != 0)
        names++;
    return names && *names;
}

/* Sets `*out`, to NULL with a warning if the project has no such global. */
static bool find_global(struct assets *assets, const char *name, const char *job_key,
                        const struct variant **out, struct error *err) {
    const struct resource *settings = NULL;
    const char *key = arena_printf(&assets->arena, "shader_globals/%s", name);
    if (!key)
        return fail_memory(err);
    if (!resource_project_settings(assets, &settings, err))
        return false;
    *out = variant_member(resource_value(settings, key), "value");
    if (!*out)
        warnings_add(assets->warnings, "the global uniform %.64s %s; set it under %s", name,
                     settings ? "is not in the [shader_globals] of project.godot"
                              : "has no project to take its value from",
                     job_key);
    return true;
}

static bool set_global_sampler(const struct sampler *sampler, struct slot *slot,
                               struct assets *assets, struct error *err) {
    const struct variant *value = NULL;
    if (!find_global(assets, sampler->name, "textures", &value, err))
        return false;
    const char *name = variant_text(value, "");
    if (!*name)
        return true;
    const struct resource *resource = resource_load(assets, "res://project.godot", name, err);
    return resource && load_texture(sampler, resource, assets, &slot->texture, err);
}

bool material_property_set_globals(struct material *material, const char *const *later,
                                   struct assets *assets, struct error *err) {
    const struct program *program = material->program;
    for (int i = 0; i < program->uniform_count; i++) {
        const struct uniform *uniform = &program->uniforms[i];
        const struct variant *value = NULL;
        if (!uniform->wants_value || material_property_is_listed(later, uniform->name))
            continue;
        if (!find_global(assets, uniform->name, "uniforms", &value, err))
            return false;
        /* Godot never takes a global colour to linear light. */
        struct variant plain = value ? *value : (struct variant){VARIANT_NULL};
        plain.type = variant_has_type(value, "Color") ? "Vector4" : plain.type;
        set_uniform(material, i, &plain);
    }
    for (int i = 0; i < program->sampler_count; i++) {
        const struct sampler *sampler = &program->samplers[i];
        if (sampler->is_global && !sampler->is_unused &&
            !material_property_is_listed(later, sampler->name) &&
            !set_global_sampler(sampler, &material->slots[i], assets, err))
            return false;
    }
    return true;
}
