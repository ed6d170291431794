#include "api/load/job_pose.h"

#include "api/field/document.h"
#include "renderer/base/nearest.h"

/* Each is tried on every node. */
enum { MOST_PATTERNS = 256 };

static bool refuse_clip(struct field animation, const struct model *model, const char *name,
                        struct error *err) {
    if (!model->clip_count)
        return field_fail(animation, err, ERR_BAD_VALUE, "is given, but the model has no clips");
    struct nearest nearest = {.typed = name};
    for (int i = 0; i < model->clip_count; i++)
        nearest_offer(&nearest, model->clips[i].name);
    return field_fail(animation, err, ERR_BAD_VALUE,
                      "is none of the model's %d clips; give an index from 0, or a name such as "
                      "\"%.80s\" (inspect lists them)",
                      model->clip_count, nearest.name);
}

bool job_pose_clip(struct field animation, const struct model *model, const struct clip **clip,
                   struct error *err) {
    const char *name = "";
    if (!field_present(animation))
        return true;
    if (field_is_text(animation) && !field_text(animation, &name, err))
        return false;
    int index = field_is_text(animation) ? model_find_clip(model, name) : NO_INDEX;
    struct error no_index;
    if (index == NO_INDEX && !field_int(animation, 0, model->clip_count - 1, &index, &no_index))
        return refuse_clip(animation, model, name, err);
    *clip = &model->clips[index];
    return true;
}

bool job_pose_patterns(struct field hide, const char ***patterns, struct error *err) {
    if (!field_expand(hide, err))
        return false;
    bool is_list = cJSON_IsArray(hide.value);
    int count = is_list ? cJSON_GetArraySize(hide.value) : 1, index = 0;
    if (count > MOST_PATTERNS)
        return field_fail(hide, err, ERR_LIMIT, "has %d names; give up to %d, or use *", count,
                          MOST_PATTERNS);
    *patterns = arena_alloc(&hide.document->arena, (size_t)count + 1, sizeof **patterns);
    if (!*patterns)
        return fail_memory(err);
    if (!is_list)
        return field_text(hide, *patterns, err);
    for (cJSON *item = hide.value->child; item; item = item->next, index++) {
        (*patterns)[index] = "";
        if (!field_text(field_child(hide, item, index), *patterns + index, err))
            return false;
    }
    return true;
}

bool job_pose_hide(struct field hide, struct model_pose *pose, struct warnings *warnings,
                   struct error *err) {
    const char **patterns = NULL;
    if (!job_pose_patterns(hide, &patterns, err))
        return false;
    for (const char **pattern = patterns; *pattern; pattern++)
        if (!model_pose_hide(pose, *pattern))
            warnings_add(warnings,
                         "hide has \"%.80s\", which is no node's name; inspect lists them",
                         *pattern);
    model_pose_update(pose);
    return pose->surface_count || !*patterns ||
           field_fail(hide, err, ERR_NOTHING_TO_DRAW, "leaves nothing of the model; hide less");
}
