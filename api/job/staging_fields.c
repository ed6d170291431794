#include "api/job/staging_fields.h"

#include "api/field/animated_field.h"

#include <string.h>

/* Squares and cubes of these still fit a float. */
static const double FARTHEST = 1e12;

static bool read_vector(struct field field, const struct value_type *type, double *out,
                        struct error *err) {
    if (!field_numbers(field, type->size, out, err))
        return false;
    for (int i = 0; i < type->size; i++)
        if (fabs(out[i]) > FARTHEST)
            return field_fail(field, err, ERR_BAD_VALUE, "holds %g; keep within %g of zero", out[i],
                              FARTHEST);
    return true;
}

static bool read_direction(struct field field, const struct value_type *type, double *out,
                           struct error *err) {
    return read_vector(field, type, out, err) &&
           (out[0] != 0 || out[1] != 0 || out[2] != 0 ||
            field_fail(field, err, ERR_BAD_VALUE, "is zero; give the way that the light shines"));
}

static bool read_scale(struct field field, const struct value_type *type, double *out,
                       struct error *err) {
    if (!field_expand(field, err))
        return false;
    if (cJSON_IsArray(field.value))
        return read_vector(field, type, out, err);
    bool ok = field_number(field, -FARTHEST, FARTHEST, out, err);
    out[1] = out[2] = out[0];
    return ok;
}

static bool read_color(struct field field, const struct value_type *type, double *out,
                       struct error *err) {
    struct color color = {0};
    if (!field_bright_color(field, &color, err))
        return false;
    memcpy(out, (double[]){color.r, color.g, color.b, color.a}, (size_t)type->size * sizeof *out);
    return true;
}

static const struct value_type any_number = {1, value_number, -FIELD_HUGE, FIELD_HUGE},
                               angle_of_view = {1, value_number, 1, 179}, vector = {3, read_vector},
                               direction = {3, read_direction}, scale = {3, read_scale},
                               color = {4, read_color}, angles = {2, read_vector},
                               length = {1, value_number, 1e-9, 1e12};

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name cannot be bracketed. */
#define MEMBER(object, key) #object, #key, offsetof(struct staging, object.key)

static const struct {
    const char *object, *key; /* with no object, the key is the job's own */
    size_t offset;
    const struct value_type *type;
    double fallback[4];
} members[] = {
    {NULL, "time", offsetof(struct staging, sequence.time), &any_number},
    {NULL, "modulate", offsetof(struct staging, modulate), &color, {1, 1, 1, 1}},
    {MEMBER(model, position), &vector},
    {MEMBER(model, rotation), &vector},
    {MEMBER(model, scale), &scale, {1, 1, 1}},
    {MEMBER(camera, position), &vector},
    {MEMBER(camera, target), &vector},
    {MEMBER(camera, fov), &angle_of_view, {45}},
    {MEMBER(camera, size), &length, {1}},
    {MEMBER(light, direction), &direction, {-1, -2, -1.5}},
    {MEMBER(light, color), &color, {1, 1, 1, 1}},
    {MEMBER(light, energy), &any_number, {1}},
    {MEMBER(light, ambient), &color, {0x40 / 255.0, 0x40 / 255.0, 0x40 / 255.0, 1}},
};

static bool read_camera(struct field camera, bool is_thumbnail, struct arena *arena,
                        struct staged_camera *staged, struct error *err) {
    static const char *const projections[] = {"perspective", "orthogonal", "panorama", NULL};
    struct field orbit = field_member(camera, "orbit");
    int projection = PROJECTION_PERSPECTIVE;
    staged->fill = is_thumbnail ? 0.9 : 0;
    if (!field_choice(field_member(camera, "projection"), projections, &projection, err) ||
        !field_number(field_member(camera, "fill"), 0.01, 10, &staged->fill, err))
        return false;
    staged->projection = (enum projection)projection;
    staged->has_position = field_present(field_member(camera, "position"));
    staged->has_target = field_present(field_member(camera, "target"));
    staged->has_size = field_present(field_member(camera, "size"));
    staged->has_orbit = field_present(orbit);
    return animated_field_read(orbit, &angles,
                               is_thumbnail ? (double[]){35, 25} : (double[]){0, 20}, arena,
                               &staged->orbit, err);
}

static bool read_shadows(struct field job, struct staging *staging, struct error *err) {
    struct field light = field_member(job, "light");
    staging->light.has_direction = field_present(field_member(light, "direction"));
    if (!field_bool(field_member(job, "floor"), &staging->has_floor, err))
        return false;
    staging->light.casts_shadows = staging->has_floor;
    return field_bool(field_member(light, "shadows"), &staging->light.casts_shadows, err);
}

bool staging_fields_read(struct field job, bool is_thumbnail, struct arena *arena,
                         struct staging *staging, struct error *err) {
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        struct field object = members[i].object ? field_member(job, members[i].object) : job;
        /* A scene places its own nodes. */
        if (members[i].object && strcmp(members[i].object, "model") == 0 &&
            field_present(field_member(job, "scene")))
            object.value = NULL;
        struct animated *out = (struct animated *)((char *)staging + members[i].offset);
        if (!animated_field_read(field_member(object, members[i].key), members[i].type,
                                 members[i].fallback, arena, out, err))
            return false;
    }
    staging->sequence.time_is_set = cJSON_IsObject(field_member(job, "time").value);
    return read_camera(field_member(job, "camera"), is_thumbnail, arena, &staging->camera, err) &&
           read_shadows(job, staging, err);
}
