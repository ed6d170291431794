#include "server/cli/local_job.h"

#include "api/field/json.h"
#include "renderer/base/arena.h"
#include "renderer/files/path.h"
#include "renderer/output/output.h"
#include "server/cli/local_files.h"
#include "server/file.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct local_job {
    struct local_parts parts;
    struct local_files files;
    const char *path; /* of the job's file, or NULL */
    cJSON *json;      /* its content */
};

static bool is_of_files(const char *field) {
    return strcmp(field, "files") == 0 || strncmp(field, "files.", strlen("files.")) == 0;
}

static bool name_job_file(struct local_job *job, const char *path, struct error *err) {
    if (job->path)
        return fail(err, ERR_BAD_VALUE,
                    "both %s and %s are given as the job; give one, and other values as "
                    "PATH=VALUE, in quotes if they have spaces",
                    job->path, path);
    job->path = job->files.job_path = path;
    return true;
}

static bool read_operand(struct local_job *job, const char *operand, struct error *err) {
    const char *equals = strchr(operand, '=');
    if (!equals || access(operand, F_OK) == 0) {
        const char *key = local_files_key_for(operand);
        return key ? local_files_note(&job->files, key, operand, err)
                   : name_job_file(job, operand, err);
    }
    const char *name = arena_copy(&job->parts.arena, operand, equals - operand);
    if (!name)
        return fail_memory(err);
    job->files.has_names |= path_after_scheme(equals + 1) != equals + 1;
    job->files.has_own_files |= is_of_files(name);
    if (equals[1] != '@')
        return local_parts_add_text(&job->parts, name, equals + 1, err);
    return strcmp(name, "job") == 0 ? name_job_file(job, equals + 2, err)
                                    : local_files_note(&job->files, name, equals + 2, err);
}

/* The path in {"file": path}, or NULL for any other value. */
static const char *file_reference(const cJSON *value) {
    const cJSON *only = cJSON_IsObject(value) ? value->child : NULL;
    return only && !only->next && !strcmp(only->string, "file") ? cJSON_GetStringValue(only) : NULL;
}

/* Takes each {"file": path} out of an object or array, and notes it unless an operand replaces it.
 */
static bool extract_files(struct local_job *job, cJSON *parent, const char *prefix,
                          struct error *err) {
    struct arena *arena = &job->parts.arena;
    int index = 0;
    for (cJSON *member = parent->child; member; member = member->next, index++) {
        if (!member->child)
            continue;
        const char *name = member->string ? arena_printf(arena, "%s%s%s", prefix,
                                                         *prefix ? "." : "", member->string)
                                          : arena_printf(arena, "%s.%d", prefix, index);
        const char *reference = file_reference(member);
        const char *path = reference ? local_path_beside(arena, job->path, reference) : NULL;
        if (!name || (reference && !path))
            return fail_memory(err);
        if (!reference) {
            if (!extract_files(job, member, name, err))
                return false;
            continue;
        }
        bool is_replaced =
            local_parts_find(&job->parts, name) || local_files_have(&job->files, name);
        if (!is_replaced && !local_files_note(&job->files, name, path, err))
            return false;
        cJSON_Delete(cJSON_DetachItemViaPointer(member, member->child));
        member->type = cJSON_NULL;
    }
    return true;
}

/* Whatever has no known extension is read as the job, though it may not be meant as one. */
static bool explain_job_file(const char *path, struct error *err) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return fail(err, ERR_BAD_FILE,
                    "%s is a folder; name a file in it, or draw them all with inkshade snapshot",
                    path);
    if (err->line == 1 && err->column == 1 && strcmp(path, "-") != 0 &&
        !path_has_extension(path, ".json"))
        return fail(err, ERR_BAD_FILE,
                    "%s is no job in JSON, model, .tres, .tscn or .gdshader; give another file "
                    "with its key, as in textures.main=@FILE",
                    path);
    if (err->line)
        snprintf(err->file, sizeof err->file, "%s", path);
    return false;
}

static bool read_job_file(struct local_job *job, const struct options *options, struct error *err) {
    struct buffer text = {.limit = options->max_body};
    int64_t values_left = options->limits.json_values;
    if (file_read(job->path, &text, err))
        job->json = json_parse(buffer_bytes(&text), &values_left, err);
    buffer_release(&text);
    if (!job->json)
        return explain_job_file(job->path, err);
    job->files.has_own_files |= cJSON_GetObjectItemCaseSensitive(job->json, "files") != NULL;
    if (cJSON_IsObject(job->json) && !extract_files(job, job->json, "", err))
        return false;
    char *rest = cJSON_PrintUnformatted(job->json);
    bool ok = rest ? local_parts_add_text(&job->parts, "job", rest, err) : fail_memory(err);
    cJSON_free(rest);
    return ok;
}

/* The text that an operand or the job gives for a top-level key, or NULL. */
static const char *given_text(const struct local_job *job, const char *key) {
    const struct request_part *part = local_parts_find(&job->parts, key);
    return part ? buffer_text(&part->data)
                : cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(job->json, key));
}

/* The #includes of a shader that stands in the job itself start from the job's folder. */
static bool place_shader(struct local_job *job, struct error *err) {
    const char *source = given_text(job, "shader");
    if (!source || !strstr(source, "include") || path_after_scheme(source) != source ||
        given_text(job, "shader_path") || !job->parts.request->folder)
        return true;
    const char *path = local_path_beside(&job->parts.arena, job->path, "shader");
    return path ? local_files_add_name(&job->files, "shader_path", path, err) : fail_memory(err);
}

static bool add_format(struct local_job *job, const char *output, struct error *err) {
    const char *dot = strrchr(basename(output), '.');
    if (!dot || given_text(job, "format"))
        return true;
    for (int i = 0; i < OUTPUT_FORMAT_COUNT; i++)
        if (!strcasecmp(dot + 1, output_extension(i)) ||
            !strcasecmp(dot + 1, output_format_names[i]))
            return local_parts_add_text(&job->parts, "format", output_format_names[i], err);
    return fail(err, ERR_BAD_VALUE,
                "no format has the extension %s; use .png, .zip, .apng, .gif, .webp, .jpg, .mp4, "
                ".webm or .raw, or "
                "give format=NAME. For other video, pipe format=raw into ffmpeg",
                dot);
}

bool local_job_read(const struct options *options, const char *picture, struct request *request,
                    struct error *err) {
    struct local_job job = {.parts = {.request = request, .max_bytes = options->max_body}};
    job.files.parts = &job.parts;
    bool ok =
        *options->operands ||
        fail(err, ERR_BAD_VALUE, "give a job's file or a model, or values such as effect=comic");
    for (char **operand = options->operands; ok && *operand; operand++)
        ok = read_operand(&job, *operand, err);
    ok = ok && (!job.path || read_job_file(&job, options, err)) &&
         local_files_add(&job.files, err) && place_shader(&job, err) &&
         (!picture || add_format(&job, picture, err));
    cJSON_Delete(job.json);
    arena_release(&job.parts.arena);
    return ok;
}
