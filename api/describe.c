#include "api/describe.h"

#include "api/field/json.h"

#include <math.h>
#include <stdio.h>

static void add_if_any(cJSON *object, const char *key, const char *text) {
    if (text)
        json_add_text(object, key, text);
}

/* A float's 0.1 is written 0.1, and not as the double that is nearest to it. */
static cJSON *create_float(double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.7g", number);
    return cJSON_CreateNumber(strtod(digits, NULL));
}

static double enum_value(const struct uniform *uniform, int index) {
    return uniform->enum_values ? uniform->enum_values[index] : index;
}

static cJSON *create_scalar(const struct uniform *uniform, int index) {
    double number = uniform->defaults ? uniform->defaults[index] : 0;
    if (uniform->scalar == SCALAR_BOOL)
        return cJSON_CreateBool(number != 0);
    return uniform->scalar == SCALAR_FLOAT ? create_float(number) : cJSON_CreateNumber(number);
}

static cJSON *create_element(const struct uniform *uniform, int element) {
    int size = uniform->rows * uniform->columns;
    if (size == 1)
        return create_scalar(uniform, element);
    cJSON *array = cJSON_CreateArray();
    for (int i = 0; array && i < size; i++)
        cJSON_AddItemToArray(array, create_scalar(uniform, element * size + i));
    return array;
}

/* As a job would give it. */
static void add_default(cJSON *row, const struct uniform *uniform) {
    if (uniform->array_length) {
        cJSON *array = cJSON_AddArrayToObject(row, "default");
        for (int i = 0; array && i < uniform->array_length; i++)
            cJSON_AddItemToArray(array, create_element(uniform, i));
        return;
    }
    for (int i = 0; uniform->enum_names && uniform->enum_names[i]; i++) {
        if (enum_value(uniform, i) == (uniform->defaults ? uniform->defaults[0] : 0)) {
            json_add_text(row, "default", uniform->enum_names[i]);
            return;
        }
    }
    cJSON_AddItemToObjectCS(row, "default", create_element(uniform, 0));
}

static void add_uniform_hints(cJSON *hints, const struct uniform *uniform) {
    static const char *const range_keys[] = {"min", "max", "step"};
    if (uniform->is_color)
        cJSON_AddTrueToObject(hints, "source_color");
    cJSON *range = uniform->has_range ? cJSON_AddObjectToObject(hints, "range") : NULL;
    for (int i = 0; range && i < (uniform->range[2] != 0 ? 3 : 2); i++)
        cJSON_AddItemToObjectCS(range, range_keys[i], create_float(uniform->range[i]));
    cJSON *choices = uniform->enum_names ? cJSON_AddArrayToObject(hints, "enum") : NULL;
    for (int i = 0; choices && uniform->enum_names[i]; i++) {
        cJSON *choice = cJSON_CreateObject();
        cJSON_AddItemToArray(choices, choice);
        json_add_text(choice, "name", uniform->enum_names[i]);
        cJSON_AddNumberToObject(choice, "value", enum_value(uniform, i));
    }
}

static cJSON *add_row(cJSON *list, const char *name, const char *type, int array_length,
                      const char *description) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddItemToArray(list, row);
    json_add_text(row, "name", name);
    json_add_text(row, "type", type);
    if (array_length)
        cJSON_AddNumberToObject(row, "length", array_length);
    add_if_any(row, "description", description);
    return row;
}

static void add_uniform(cJSON *list, const struct uniform *uniform) {
    cJSON *row =
        add_row(list, uniform->name, uniform->type, uniform->array_length, uniform->description);
    add_if_any(row, "scope", uniform->scope);
    add_if_any(row, "group", uniform->group);
    add_default(row, uniform);
    add_uniform_hints(cJSON_AddObjectToObject(row, "hints"), uniform);
}

static void add_sampler(cJSON *list, const struct sampler *sampler) {
    cJSON *row =
        add_row(list, sampler->name, sampler->type, sampler->array_length, sampler->description);
    cJSON_AddBoolToObject(row, "required", sampler->required);
    cJSON *hints = cJSON_AddObjectToObject(row, "hints");
    if (sampler->to_linear)
        cJSON_AddTrueToObject(hints, "source_color");
    if (sampler->filter != FILTER_UNSET)
        json_add_text(hints, "filter", texture_filter_names[sampler->filter - FILTER_NEAREST]);
    if (sampler->repeat != REPEAT_UNSET)
        cJSON_AddBoolToObject(hints, "repeat", sampler->repeat == REPEAT_ENABLED);
}

void describe_program(cJSON *object, const struct program *program) {
    json_add_text(object, "shader_type", program_kind_names[program->kind]);
    cJSON *uniforms = cJSON_AddArrayToObject(object, "uniforms");
    for (int i = 0; uniforms && i < program->uniform_count; i++)
        add_uniform(uniforms, &program->uniforms[i]);
    cJSON *textures = cJSON_AddArrayToObject(object, "textures");
    for (int i = 0; textures && i < program->sampler_count; i++)
        if (program->samplers[i].source == SOURCE_JOB ||
            (program->samplers[i].source == SOURCE_ITEM && program->kind == PROGRAM_CANVAS))
            add_sampler(textures, &program->samplers[i]);
}
