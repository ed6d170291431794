#include "api/problem.h"

#include "api/field/json.h"

static const struct {
    int status;
    const char *code, *title;
} problems[ERR_CODE_COUNT] = {
    [ERR_BAD_JSON] = {400, "bad_json", "The body is not JSON"},
    [ERR_BAD_FORM] = {400, "bad_form", "The form is broken"},
    [ERR_UNAUTHORIZED] = {401, "unauthorized", "The API key is missing or wrong"},
    [ERR_FORBIDDEN] = {403, "forbidden", "The signature is missing, wrong or late"},
    [ERR_NOT_FOUND] = {404, "not_found", "There is nothing here"},
    [ERR_BAD_METHOD] = {405, "bad_method", "This route takes another method"},
    [ERR_BODY_TOO_LARGE] = {413, "body_too_large", "The body is too large"},
    [ERR_BAD_ENCODING] = {415, "bad_encoding", "The body cannot be unpacked"},
    [ERR_UNKNOWN_KEY] = {422, "unknown_key", "The job has an unknown key"},
    [ERR_BAD_VALUE] = {422, "bad_value", "The job has a wrong value"},
    [ERR_BAD_FILE] = {422, "bad_file", "A file cannot be read"},
    [ERR_BAD_SHADER] = {422, "bad_shader", "The shader does not compile"},
    [ERR_NOTHING_TO_DRAW] = {422, "nothing_to_draw", "There is nothing to draw"},
    [ERR_LIMIT] = {422, "limit", "The job is over a limit"},
    [ERR_DEADLINE] = {422, "deadline", "The job took too long"},
    [ERR_WORKER_DIED] = {500, "worker_died", "A worker died"},
    [ERR_INTERNAL] = {500, "internal", "The service is at fault"},
    [ERR_BUSY] = {503, "busy", "The service is busy"},
    [ERR_DRAINING] = {503, "draining", "The service is shutting down"},
};

static enum error_code known(enum error_code code) {
    return code > ERR_NONE && code < ERR_CODE_COUNT ? code : ERR_INTERNAL;
}

int problem_status(enum error_code code) {
    return problems[known(code)].status;
}

const char *problem_code(enum error_code code) {
    return problems[known(code)].code;
}

bool problem_write(const struct error *err, struct buffer *json) {
    cJSON *problem = cJSON_CreateObject();
    cJSON_AddNumberToObject(problem, "status", problem_status(err->code));
    json_add_text(problem, "title", problems[known(err->code)].title);
    json_add_text(problem, "detail", err->detail);
    json_add_text(problem, "code", problem_code(err->code));
    if (err->field[0])
        json_add_text(problem, "field", err->field);
    if (err->file[0])
        json_add_text(problem, "file", err->file);
    if (err->line > 0) {
        cJSON_AddNumberToObject(problem, "line", err->line);
        cJSON_AddNumberToObject(problem, "column", err->column);
    }
    struct error ignored;
    return json_finish(problem, json, &ignored);
}
