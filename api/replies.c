#include "api/replies.h"

#include "api/describe.h"
#include "api/field/json.h"
#include "api/job/job.h"

#include <limits.h>
#include <string.h>

bool reply_check_job(const struct request *request, const struct limits *limits, int *frames,
                     struct error *err) {
    struct job job;
    bool ok = job_read(&job, request, limits, err);
    struct staging staging = job.staging;
    struct output_plan plan;
    ok = ok && (job_waits_for_defaults(&job) ||
                job_settle(&job, (struct job_defaults){0}, &staging, &plan, err));
    *frames = (int)LESSER((int64_t)staging.sequence.frames * staging.sequence.views, INT_MAX);
    if (job.has_range)
        *frames = (int)CLAMPED((int64_t)job.plan.last - job.plan.first + 1, 0, *frames);
    job_release(&job);
    return ok;
}

/* In the order of `effects`. */
static const char *const examples[] = {
    "{\"effect\": \"signature\", \"textures\": {\"main\": {\"text\": \"Ada Lovelace\"}},"
    " \"duration\": 2, \"background\": \"white\"}",
    "{\"effect\": \"comic\", \"mesh\": \"spider\", \"background\": \"#4d4d4d\", \"frames\": 60,"
    " \"loop\": true, \"model\": {\"rotation\": {\"from\": [0, 0, 0], \"to\": [0, 360, 0]}}}",
    "{\"effect\": \"texture\", \"textures\": {\"main\": {\"text\": \"Ada Lovelace\"}}}",
    "{\"effect\": \"halftone\", \"textures\": {\"main\": {\"gradient\": [\"gold\", \"navy\"]}}}",
};

static cJSON *describe_effect(int index) {
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "name", effect_names[index]);
    json_add_text(object, "description", effects[index]->description);
    describe_program(object, &effects[index]->program);
    cJSON_AddRawToObject(object, "example", examples[index]);
    return object;
}

bool reply_effects(const char *name, struct buffer *json, struct error *err) {
    for (int i = 0; name && i < (int)COUNT_OF(examples); i++)
        if (strcmp(name, effect_names[i]) == 0)
            return json_finish(describe_effect(i), json, err);
    if (name)
        return fail(err, ERR_NOT_FOUND, "there is no effect \"%.80s\"; /v1/effects lists them",
                    name);
    cJSON *reply = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(reply, "effects");
    for (int i = 0; list && i < (int)COUNT_OF(examples); i++)
        cJSON_AddItemToArray(list, describe_effect(i));
    return json_finish(reply, json, err);
}
