#include "api/load/texture/strokes.h"

#include "api/field/document.h"
#include "api/field/json.h"
#include "renderer/ink/lifts.h"
#include "renderer/ink/svg/svg_syntax.h"

#include <string.h>

/* Only Quick Draw's arrays can be mistaken for another's, but a job may name any of these. */
enum format { FORMAT_QUICKDRAW, FORMAT_UNSET = -1 };
static const char *const formats[] = {
    "quickdraw", "points", "perfect-freehand", "signature_pad", "jsignature", "base30", NULL};

static const double LARGEST = 1e14;

enum { X, Y, PRESSURE, TIME, VALUES };

struct reader {
    struct recording *recording;
    struct warnings *warnings;
    int format;
    bool third_may_be_time; /* some point was [x, y, n] */
};

static bool read_value(struct field field, bool required, double *out, struct error *err) {
    if (required && !field_present(field))
        return field_refuse(field, "a number", err);
    return field_number(field, -LARGEST, LARGEST, out, err);
}

static bool add_sample(struct reader *reader, const struct field *fields, struct error *err) {
    double values[VALUES] = {0};
    for (int i = 0; i < VALUES; i++)
        if (!read_value(fields[i], i <= Y, &values[i], err))
            return false;
    /* A float cannot hold a time since 1970, so what may be one waits in both places. */
    bool doubtful = reader->third_may_be_time && !field_present(fields[TIME]);
    path_add(&reader->recording->samples,
             (struct pen_point){{values[X], values[Y]},
                                values[doubtful ? PRESSURE : TIME] / 1000,
                                (float)fmax(values[PRESSURE], 0)});
    return true;
}

/* [x, y, n] holds a pressure, unless n outgrows 1 and never falls during a stroke. */
static void settle_third_values(struct points samples) {
    bool large = false, falls = false;
    for (size_t i = 0; i < samples.count; i++) {
        const struct pen_point *sample = &samples.items[i];
        large |= sample->radius > 1;
        falls |= !sample->starts && sample->time < sample[-1].time;
    }
    for (size_t i = 0; i < samples.count; i++) {
        if (large && !falls)
            samples.items[i].radius = 0;
        else
            samples.items[i].time = 0;
    }
}

static void find_named_values(struct field object, struct field *fields) {
    static const char *const names[VALUES] = {"x", "y", "pressure", "time"};
    for (int i = 0; i < VALUES; i++)
        fields[i] = field_member(object, names[i]);
    if (!field_present(fields[TIME]))
        fields[TIME] = field_member(object, "t");
}

/* {x, y, pressure, time} or [x, y, pressure, time], where the last two may be left out. */
static bool read_point(struct reader *reader, struct field point, struct error *err) {
    struct field fields[VALUES] = {0};
    int count = cJSON_IsArray(point.value) ? cJSON_GetArraySize(point.value) : 0;
    if (cJSON_IsObject(point.value))
        find_named_values(point, fields);
    else if (count < 2 || count > VALUES)
        return field_refuse(point, "a point: [x, y], [x, y, pressure, ms] or {\"x\": 1, \"y\": 2}",
                            err);
    for (int i = 0; i < count; i++)
        fields[i] = field_child(point, cJSON_GetArrayItem(point.value, i), i);
    if (!reader->recording->samples.count)
        reader->third_may_be_time = count == 3;
    return add_sample(reader, fields, err);
}

static bool read_points(struct reader *reader, struct field points, struct error *err) {
    if (!cJSON_IsArray(points.value))
        return field_refuse(points,
                            "a stroke: an array of points, or one as signature_pad, jSignature, "
                            "perfect-freehand or Quick Draw saves it",
                            err);
    int index = 0;
    for (cJSON *point = points.value->child; point; point = point->next)
        if (!read_point(reader, field_child(points, point, index++), err))
            return false;
    return true;
}

/* One array for each of a point's values. Those after y may be absent. */
static bool read_axes(struct reader *reader, const struct field *axes, struct error *err) {
    int count = cJSON_GetArraySize(axes[X].value);
    cJSON *next[VALUES] = {0};
    for (int i = 0; i < VALUES; i++) {
        if (i > Y && !field_present(axes[i]))
            continue;
        if (!cJSON_IsArray(axes[i].value) || cJSON_GetArraySize(axes[i].value) != count)
            return field_refuse(axes[i], "an array with one number for each point of the stroke",
                                err);
        next[i] = cJSON_GetArrayItem(axes[i].value, 0);
    }
    for (int index = 0; index < count; index++) {
        struct field fields[VALUES] = {0};
        for (int i = 0; i < VALUES; i++)
            if (next[i]) {
                fields[i] = field_child(axes[i], next[i], index);
                next[i] = next[i]->next;
            }
        if (!add_sample(reader, fields, err))
            return false;
    }
    return true;
}

static bool read_quickdraw_stroke(struct reader *reader, struct field stroke, struct error *err) {
    int count = cJSON_GetArraySize(stroke.value);
    if (!cJSON_IsArray(stroke.value) || count < 2 || count > 3)
        return field_refuse(stroke, "a Quick Draw stroke: [[x, ...], [y, ...], [ms, ...]]", err);
    struct field axes[VALUES] = {0};
    for (int i = 0; i < count; i++)
        axes[i == 2 ? TIME : i] = field_child(stroke, cJSON_GetArrayItem(stroke.value, i), i);
    return read_axes(reader, axes, err);
}

/* signature_pad 2 keeps it in each point. */
static struct color color_of(const cJSON *stroke) {
    static const char *const foreign_keys[] = {"penColor", "color", "strokeColor", "brushColor"};
    const cJSON *holder = cJSON_IsArray(stroke) ? stroke->child : stroke;
    for (size_t i = 0; i < COUNT_OF(foreign_keys) && cJSON_IsObject(holder); i++) {
        const cJSON *value = cJSON_GetObjectItemCaseSensitive(holder, foreign_keys[i]);
        if (cJSON_IsString(value))
            return svg_color(value->valuestring);
    }
    return (struct color){.a = 1};
}

static struct recorded_pen pen_of_color(struct color color) {
    static const float WHITE = 0.9F, OPAQUE = 0.65F;
    return (struct recorded_pen){.is_white = fminf(color.r, fminf(color.g, color.b)) > WHITE &&
                                             color.a >= OPAQUE,
                                 .is_translucent = color.a < OPAQUE};
}

static bool is_eraser(struct field group) {
    return field_is_word(field_member(group, "compositeOperation"), "destination-out") ||
           field_is_word(field_member(group, "tool"), "eraser") ||
           field_is_word(field_member(group, "mode"), "erase") ||
           cJSON_IsTrue(field_member(group, "isEraser").value);
}

/* signature_pad's "widths" are radii. */
static bool read_pen(struct field group, struct recorded_pen *pen, struct error *err) {
    pen->erases = is_eraser(group);
    return field_number(field_member(group, "minWidth"), 0, LARGEST, &pen->thinnest, err) &&
           field_number(field_member(group, "maxWidth"), 0, LARGEST, &pen->thickest, err) &&
           field_number(field_member(group, "dotSize"), 0, LARGEST, &pen->dot, err);
}

/* Whiteboards give a stroke a place, from which its points count. */
static bool read_group(struct reader *reader, struct field group, struct recorded_pen *pen,
                       struct error *err) {
    size_t first = reader->recording->samples.count;
    struct point place = {0};
    bool ok = read_pen(group, pen, err) &&
              read_value(field_member(group, "x"), false, &place.x, err) &&
              read_value(field_member(group, "y"), false, &place.y, err) &&
              read_points(reader, field_member(group, "points"), err);
    points_transform(path_from(&reader->recording->samples, first), affine_place(1, place));
    return ok;
}

static bool has_member(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) && cJSON_GetObjectItemCaseSensitive(object, key);
}

static bool read_stroke(struct reader *reader, struct field stroke, struct error *err) {
    size_t first = reader->recording->samples.count;
    struct recorded_pen pen = pen_of_color(color_of(stroke.value));
    bool ok = false;
    if (has_member(stroke.value, "points")) {
        ok = read_group(reader, stroke, &pen, err);
    } else if (has_member(stroke.value, "x")) {
        struct field axes[VALUES];
        find_named_values(stroke, axes);
        ok = read_axes(reader, axes, err);
    } else if (reader->format == FORMAT_QUICKDRAW) {
        ok = read_quickdraw_stroke(reader, stroke, err);
    } else {
        ok = read_points(reader, stroke, err);
    }
    recording_end_stroke(reader->recording, first, pen);
    return ok;
}

/* One stroke that is the whole of the data may be several, end to end. */
static bool read_lone_stroke(struct reader *reader, struct field stroke, struct error *err) {
    if (!read_stroke(reader, stroke, err))
        return false;
    struct recording *recording = reader->recording;
    if (reader->format != FORMAT_UNSET || !recording->pens.size ||
        has_member(stroke.value, "penColor") || lifts_cut_at_markers(recording))
        return true;
    bool is_group = has_member(stroke.value, "points");
    if (!strokes_refuse_flags(is_group ? field_member(stroke, "points") : stroke, err))
        return false;
    if (lifts_cut_at_jumps(recording))
        warnings_add(reader->warnings, "the strokes are one list of points, so the pen is lifted "
                                       "where they jump; set format to points to keep it down");
    return true;
}

/* The jQuery Signature Pad saves lines from (mx, my) to (lx, ly). Those that meet are a stroke. */
static bool read_lines(struct reader *reader, struct field lines, struct error *err) {
    static const char *const foreign_keys[] = {"mx", "my", "lx", "ly"};
    struct path *samples = &reader->recording->samples;
    size_t first = 0;
    int index = 0;
    for (cJSON *item = lines.value->child; item; item = item->next) {
        struct field line = field_child(lines, item, index++);
        double ends[COUNT_OF(foreign_keys)] = {0};
        for (size_t i = 0; i < COUNT_OF(foreign_keys); i++)
            if (!read_value(field_member(line, foreign_keys[i]), true, &ends[i], err))
                return false;
        struct point from = {ends[0], ends[1]};
        if (!samples->count || point_distance(samples->items[samples->count - 1].at, from) > 0) {
            recording_end_stroke(reader->recording, first, (struct recorded_pen){0});
            first = samples->count;
            path_move_to(samples, from);
        }
        path_line_to(samples, (struct point){ends[2], ends[3]});
    }
    recording_end_stroke(reader->recording, first, (struct recorded_pen){0});
    return true;
}

/* Whether it is [x, y] or {"x": 1}, rather than a list of such. */
static bool is_point(const cJSON *item) {
    const cJSON *first = cJSON_IsObject(item)  ? cJSON_GetObjectItemCaseSensitive(item, "x")
                         : cJSON_IsArray(item) ? cJSON_GetArrayItem(item, 0)
                                               : NULL;
    return cJSON_IsNumber(first) || cJSON_IsString(first);
}

/* The two ways to read arrays of arrays of numbers. */
struct readings {
    bool as_points, as_axes;
};

static void weigh_stroke(const cJSON *stroke, struct readings *readings) {
    int rows = cJSON_IsArray(stroke) ? cJSON_GetArraySize(stroke) : 0;
    readings->as_axes &= rows == 2 || rows == 3;
    if (!readings->as_axes)
        return;
    int length = cJSON_GetArraySize(stroke->child);
    for (const cJSON *row = stroke->child; row; row = row->next)
        readings->as_axes &= cJSON_IsArray(row) && cJSON_GetArraySize(row) == length;
    readings->as_points &= length >= 2 && length <= VALUES;
}

static void guess_format(struct reader *reader, const cJSON *list, bool is_one_stroke) {
    struct readings readings = {true, true};
    if (is_one_stroke)
        weigh_stroke(list, &readings);
    for (const cJSON *stroke = list->child; stroke && !is_one_stroke; stroke = stroke->next)
        weigh_stroke(stroke, &readings);
    if (readings.as_axes && !readings.as_points)
        reader->format = FORMAT_QUICKDRAW;
    else if (readings.as_axes)
        warnings_add(reader->warnings,
                     "the strokes were read as lists of points, but could also be "
                     "Quick Draw's; set their format to points or quickdraw");
}

static void warn_of_more_drawings(struct reader *reader) {
    warnings_add(reader->warnings, "the strokes hold several drawings; only the first is drawn");
}

static bool read_json(struct reader *reader, struct field field, struct error *err) {
    if (has_member(field.value, "drawing")) {
        reader->format = FORMAT_QUICKDRAW;
        return read_json(reader, field_member(field, "drawing"), err);
    }
    if (has_member(field.value, "points") || has_member(field.value, "x"))
        return read_lone_stroke(reader, field, err);
    if (!cJSON_IsArray(field.value))
        return field_refuse(field, "an array of strokes, such as [[[0, 0], [9, 4], [20, 1]]]", err);
    cJSON *first = field.value->child;
    if (has_member(first, "drawing")) {
        if (first->next)
            warn_of_more_drawings(reader);
        return read_json(reader, field_child(field, first, 0), err);
    }
    if (first && first->next &&
        field_is_word(field_child(field, first, 0), "image/jsignature;base30"))
        return strokes_read_base30(field_child(field, first->next, 1), reader->recording, err);
    if (has_member(first, "lx"))
        return read_lines(reader, field, err);
    if (first && reader->format == FORMAT_UNSET)
        guess_format(reader, field.value, is_point(first));
    if (is_point(first) && !has_member(first, "points"))
        return read_lone_stroke(reader, field, err);
    int index = 0;
    for (cJSON *stroke = first; stroke; stroke = stroke->next)
        if (!read_stroke(reader, field_child(field, stroke, index++), err))
            return false;
    return true;
}

/* The first line of text that has a whole JSON object on each; else nothing. */
static struct bytes first_of_several_lines(struct bytes text) {
    const char *start = (const char *)text.data;
    size_t length = strcspn(start, "\r\n"), next = length + strspn(start + length, "\r\n \t");
    bool several =
        start[0] == '{' && next < text.size && start[next] == '{' && memchr(start, '}', length);
    return (struct bytes){text.data, several ? length : 0};
}

static bool read_first_line(struct reader *reader, struct field strokes, struct bytes line,
                            struct error *err) {
    strokes.value = json_parse(line, &strokes.document->values_left, err);
    if (!strokes.value)
        return field_fail(strokes, err, ERR_BAD_VALUE, "cannot be read: %s", err->detail);
    warn_of_more_drawings(reader);
    bool ok = read_json(reader, strokes, err);
    cJSON_Delete(strokes.value);
    return ok;
}

static bool read_whole(struct reader *reader, struct field strokes, struct error *err) {
    struct bytes source;
    if (!field_expand(strokes, err))
        return false;
    if (field_is_text(strokes) || has_member(strokes.value, "file"))
        return field_source(strokes, &source, err) &&
               strokes_read_base30(strokes, reader->recording, err);
    return read_json(reader, strokes, err);
}

bool strokes_read(struct field strokes, struct field format, struct warnings *warnings,
                  struct recording *recording, struct error *err) {
    struct reader reader = {recording, warnings, FORMAT_UNSET};
    struct bytes line = first_of_several_lines(field_word(strokes));
    bool ok = field_choice(format, formats, &reader.format, err) &&
              (line.size ? read_first_line(&reader, strokes, line, err)
                         : read_whole(&reader, strokes, err));
    if (ok && reader.third_may_be_time)
        settle_third_values(path_from(&recording->samples, 0));
    return ok;
}
