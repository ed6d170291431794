/* Some recorders save all their strokes as one list of points, and mark each lift with a flag or a
 * stroke's number. No two agree on its meaning, so such data is refused. */
#include "api/load/texture/strokes.h"

#include <string.h>

enum { FEWEST_POINTS = 6, MOST_KEYS = 32 };

/* What pens measure, by the start of its name. */
static bool is_measure(const char *key) {
    static const char *const foreign_keys[] = {
        "pressure", "time",     "force",   "tilt",  "twist", "width",   "height",
        "radius",   "altitude", "azimuth", "color", "speed", "velocity"};
    for (size_t i = 0; i < COUNT_OF(foreign_keys); i++)
        if (strncasecmp(key, foreign_keys[i], strlen(foreign_keys[i])) == 0)
            return true;
    return strlen(key) == 1 && strchr("xyt", key[0]);
}

static const cJSON *value_of(const cJSON *point, const char *key, int index) {
    return key ? cJSON_GetObjectItemCaseSensitive(point, key) : cJSON_GetArrayItem(point, index);
}

/* A flag changes seldom, and is never a fraction. One that marks only the ends lifts nothing. */
static bool is_flag(const cJSON *points, const char *key, int index) {
    int count = 0, changes = 0;
    for (const cJSON *point = points->child->next; point->next->next; point = point->next) {
        const cJSON *value = value_of(point, key, index), *next = value_of(point->next, key, index);
        if (cJSON_IsNumber(value) && value->valuedouble != floor(value->valuedouble))
            return false;
        changes += (value || next) && !cJSON_Compare(value, next, true);
        count++;
    }
    return changes && (changes <= 2 || changes < count / 2);
}

static bool refuse_flag(struct field points, const char *name, struct error *err) {
    return field_fail(
        points, err, ERR_BAD_VALUE,
        "is one list of points whose \"%.40s\" seems to say where the pen lifts; send "
        "a list for each stroke, or set format to points if it is one stroke",
        name);
}

bool strokes_refuse_flags(struct field points, struct error *err) {
    if (!cJSON_IsArray(points.value) || cJSON_GetArraySize(points.value) < FEWEST_POINTS)
        return true;
    if (cJSON_IsArray(points.value->child))
        return !(is_flag(points.value, NULL, 2) || is_flag(points.value, NULL, 3)) ||
               refuse_flag(points, "third or fourth number", err);
    const char *seen[MOST_KEYS + 1] = {0};
    int count = 0;
    for (const cJSON *point = points.value->child; point; point = point->next)
        for (const cJSON *member = point->child; member && count < MOST_KEYS;
             member = member->next) {
            if (!member->string || is_measure(member->string) ||
                field_keys_have(seen, member->string))
                continue;
            if (is_flag(points.value, member->string, 0))
                return refuse_flag(points, member->string, err);
            seen[count++] = member->string;
        }
    return true;
}
