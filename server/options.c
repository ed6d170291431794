#include "server/options.h"

#include "renderer/base/nearest.h"
#include "renderer/gl/device.h"
#include "server/machine.h"

#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum kind { TEXT, COUNT, SIZE, SECONDS, DEVICE, SWITCH };

struct flag {
    const char *name, *placeholder;
    int commands;
    enum kind kind;
    size_t offset;
    double least, most;
    const char *help;
};

#define AT(member) offsetof(struct options, member)
#define KIB 1024LL
#define MIB (KIB * KIB)
#define GIB (KIB * MIB)
#define TIB (KIB * GIB)

enum { SERVE = COMMAND_SERVE, SNAPSHOT = COMMAND_SNAPSHOT };
enum { LOCAL = COMMAND_RENDER | SNAPSHOT, ALL = SERVE | LOCAL };
enum { YEAR = 365 * 24 * 3600, FIRST_FLAG = 256, UNSET = -1 };

static const struct flag flags[] = {
    {"listen", "HOST:PORT", SERVE, TEXT, AT(listen), 0, 0, "where to serve"},
    {"api-key-file", "FILE", SERVE, TEXT, AT(api_key_file), 0, 0,
     "holds the key that /v1/* and /metrics ask for"},
    {"cors-origins", "LIST", SERVE, TEXT, AT(cors_origins), 0, 0,
     "origins whose pages may call, with commas, or *"},
    {"library", "DIR", SERVE, TEXT, AT(library), 0, 0, "files that jobs may name, as res://PATH"},
    {"url-key-file", "FILE", SERVE | COMMAND_SIGN, TEXT, AT(url_key_file), 0, 0,
     "holds the key that templates' URLs are signed with"},
    {"template-max-age", "SECONDS", SERVE, COUNT, AT(template_max_age), 0, YEAR,
     "how long a cache may keep a template's picture"},
    {"queue", "N", SERVE, COUNT, AT(queue), 0, 1e5, "jobs that may wait for a worker"},
    {"queue-timeout", "SECONDS", SERVE, SECONDS, AT(queue_timeout), 0.001, YEAR,
     "how long a job may wait to start"},
    {"client-timeout", "SECONDS", SERVE, COUNT, AT(client_timeout), 1, 86400,
     "how long a client may move no byte"},
    {"grace", "SECONDS", SERVE, SECONDS, AT(grace), 0, YEAR, "time for running jobs after SIGTERM"},
    {"worker-jobs", "N", SERVE, COUNT, AT(worker_jobs), 1, 1e12,
     "jobs after which a worker is renewed"},
    {"no-warm-up", "", SERVE, SWITCH, AT(no_warm_up), 0, 0,
     "compile the common programs only when a job needs them"},
    {"max-connections", "N", SERVE, COUNT, AT(max_connections), 1, 1e5, "open connections"},
    {"max-upload-memory", "SIZE", SERVE, SIZE, AT(max_upload_memory), 1, TIB,
     "the bodies of all requests together"},
    {"max-frame-memory", "SIZE", SERVE, SIZE, AT(max_frame_memory), 1, TIB,
     "unsent frames and encoders of all jobs"},
    {"output", "OUT", LOCAL, TEXT, AT(output), 0, 0,
     "or -o: the file to write, - for stdout; a snapshot's folder"},
    {"against", "BASE", SNAPSHOT, TEXT, AT(against), 0, 0, "an earlier snapshot to compare with"},
    {"tolerance", "N", SNAPSHOT, COUNT, AT(tolerance), 0, 255,
     "how far of 255 a pixel may be from BASE's"},
    {"workers", "N", ALL, COUNT, AT(workers), 1, 1024, "processes that draw; one a core"},
    {"device", "auto|cpu|gpu", ALL, DEVICE, AT(device), 0, 0, "what draws"},
    {"deadline", "SECONDS", ALL, SECONDS, AT(deadline), 0.001, YEAR, "a job's time on workers"},
    {"require-sandbox", "", ALL, SWITCH, AT(require_sandbox), 0, 0,
     "do not start unless workers are fully confined"},
    {"memory", "SIZE", ALL, SIZE, AT(memory), 256 * MIB, 1024 * TIB,
     "memory of all processes together; the cgroup's or the machine's"},
    {"worker-cache", "SIZE", ALL, SIZE, AT(worker_cache), 0, TIB,
     "what each worker keeps decoded; its part of an eighth of that"},
    {"max-worker-memory", "SIZE", ALL, SIZE, AT(max_worker_memory), 256 * MIB, TIB,
     "memory of one worker"},
    {"max-body", "SIZE", ALL, SIZE, AT(max_body), 1, 2 * GIB, "a job with its files"},
    {"max-json-values", "N", ALL, COUNT, AT(limits.json_values), 1, 1e9, "JSON values in a job"},
    {"max-frame-side", "N", ALL, COUNT, AT(limits.frame_side), 1, 16384,
     "a frame's width or height"},
    {"max-frame-pixels", "N", ALL, COUNT, AT(limits.frame_pixels), 1, 16384 * 16384,
     "pixels in a frame or a sheet"},
    {"max-frames", "N", ALL, COUNT, AT(limits.frames), 1, 1e7, "frames in a job"},
    {"max-image-pixels", "N", ALL, COUNT, AT(limits.image_pixels), 1, 16384 * 16384,
     "pixels in an input image"},
    {"max-triangles", "N", ALL, COUNT, AT(limits.triangles), 1, 1e8, "triangles in a mesh"},
    {"max-files", "N", ALL, COUNT, AT(limits.files), 1, 1e7,
     "entries in a ZIP, or searched in a folder"},
    {"max-unpacked", "SIZE", ALL, SIZE, AT(limits.unpacked_bytes), 1, TIB,
     "what a job reads of a ZIP"},
    {"max-shader-size", "SIZE", ALL, SIZE, AT(limits.shader_bytes), 1, 64 * MIB,
     "a shader after includes and macros"},
    {"max-shader-depth", "N", ALL, COUNT, AT(limits.shader_depth), 1, 1024, "a shader's nesting"},
    {"max-webp-pixels", "N", ALL, COUNT, AT(limits.webp_pixels), 1, 1e12,
     "pixels in all frames of a WebP"},
};

static const char *const devices[] = {
    [DEVICE_AUTO] = "auto", [DEVICE_CPU] = "cpu", [DEVICE_GPU] = "gpu"};
static const char size_units[] = "KMG";

static struct options options_defaults(void) {
    return (struct options){
        .listen = "127.0.0.1:8080",
        .workers = machine_cores(),
        .queue = 64,
        .worker_jobs = 5000,
        .max_connections = 512,
        .memory = UNSET,
        .worker_cache = UNSET,
        .max_body = 64 * MIB,
        .max_worker_memory = 4 * GIB,
        .max_upload_memory = 1 * GIB,
        .max_frame_memory = 1 * GIB,
        .client_timeout = 30,
        .template_max_age = 3600,
        .tolerance = 2,
        .deadline = 120,
        .queue_timeout = 30,
        .grace = 25,
        .device = DEVICE_AUTO,
        .limits = limits_defaults(),
    };
}

/* The bytes in "K", "MiB" and the like, or NAN. */
static double size_unit(const char *suffix) {
    const char *unit = strchr(size_units, toupper((unsigned char)suffix[0]));
    const char *rest = suffix + 1;
    bool known = unit && (!*rest || !strcasecmp(rest, "i") || !strcasecmp(rest, "iB"));
    return known ? pow(KIB, (double)(unit - size_units + 1)) : NAN;
}

static bool set_number(const struct flag *flag, void *member, const char *source, const char *text,
                       struct error *err) {
    static const char *const wanted[] = {[COUNT] = "a whole number",
                                         [SIZE] = "bytes (or K, M or G, as in 64M)",
                                         [SECONDS] = "seconds"};
    char *end;
    double number = strtod(text, &end);
    if (*end)
        number *= flag->kind == SIZE ? size_unit(end) : NAN;
    if (end == text || !(number >= flag->least && number <= flag->most) ||
        (flag->kind == COUNT && number != floor(number)))
        return fail(err, ERR_BAD_VALUE, "%s is \"%s\"; give %s from %.15g to %.15g", source, text,
                    wanted[flag->kind], flag->least, flag->most);
    if (flag->kind == SECONDS)
        *(double *)member = number;
    else
        *(int64_t *)member = (int64_t)number;
    return true;
}

static int find_word(const char *const *words, size_t count, const char *text) {
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(words[i], text) == 0)
            return (int)i;
    return -1;
}

/* `source` is the flag or the variable that gave `text`. */
static bool set(struct options *options, const struct flag *flag, const char *source,
                const char *text, struct error *err) {
    static const char *const off_and_on[] = {"false", "true", "0", "1", "no", "yes"};
    void *member = (char *)options + flag->offset;
    int index;
    switch (flag->kind) {
    case TEXT:
        *(const char **)member = text;
        return true;
    case DEVICE:
        *(int *)member = index = find_word(devices, COUNT_OF(devices), text);
        return index >= 0 ||
               fail(err, ERR_BAD_VALUE, "%s is \"%s\"; give auto, cpu or gpu", source, text);
    case SWITCH:
        index = find_word(off_and_on, COUNT_OF(off_and_on), text);
        *(bool *)member = index % 2 == 1;
        return index >= 0 ||
               fail(err, ERR_BAD_VALUE, "%s is \"%s\"; give true or false", source, text);
    default:
        return set_number(flag, member, source, text, err);
    }
}

static bool read_environment(struct options *options, enum command command, struct error *err) {
    for (const struct flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        char variable[64];
        snprintf(variable, sizeof variable, "INKSHADE_%s", flag->name);
        for (char *c = variable; *c; c++)
            *c = *c == '-' ? '_' : (char)toupper(*c);
        const char *text = getenv(variable);
        if (flag->commands & command && text && *text && !set(options, flag, variable, text, err))
            return false;
    }
    return true;
}

static bool refuse_flag(const char *typed, const struct option *known, struct error *err) {
    struct nearest nearest = {.typed = typed + strspn(typed, "-")};
    for (; known->name; known++)
        nearest_offer(&nearest, known->name);
    return fail(err, ERR_UNKNOWN_KEY, "this command has no flag %s; the nearest is --%s", typed,
                nearest.name);
}

static bool read_flags(struct options *options, enum command command, int argc, char **argv,
                       struct error *err) {
    struct option known[COUNT_OF(flags) + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0, count = 1; i < (int)COUNT_OF(flags); i++)
        if (flags[i].commands & command)
            known[count++] = (struct option){
                flags[i].name, flags[i].kind == SWITCH ? optional_argument : required_argument,
                NULL, FIRST_FLAG + i};
    const char *letters = command & LOCAL ? ":ho:" : ":h";
    optind = 0;
    for (int found; (found = getopt_long(argc, argv, letters, known, NULL)) != -1;) {
        if (found == 'h') {
            options->help = true;
        } else if (found == 'o') {
            options->output = optarg;
        } else if (found == ':') {
            return fail(err, ERR_BAD_VALUE, "%s needs a value", argv[optind - 1]);
        } else if (found == '?') {
            return refuse_flag(optopt ? (char[]){'-', (char)optopt, 0} : argv[optind - 1], known,
                               err);
        } else {
            const struct flag *flag = &flags[found - FIRST_FLAG];
            char source[64];
            snprintf(source, sizeof source, "--%s", flag->name);
            if (!set(options, flag, source, optarg ? optarg : "true", err))
                return false;
        }
    }
    options->operands = argv + optind;
    return true;
}

/* Settles what depends on --memory. */
static void fit_to_memory(struct options *options) {
    if (options->memory == UNSET)
        options->memory = GREATER(machine_memory(), 128 * MIB);
    int64_t memory = options->memory;
    options->workers = CLAMPED(memory / (256 * MIB), 1, options->workers);
    options->max_frame_memory = LESSER(options->max_frame_memory, memory / 2);
    options->max_upload_memory =
        LESSER(options->max_upload_memory, GREATER(memory / 4, options->max_body));
    options->limits.cache_bytes = options->worker_cache == UNSET
                                      ? LESSER(memory / 8 / options->workers, 512 * MIB)
                                      : options->worker_cache;
}

bool options_parse(struct options *options, enum command command, int argc, char **argv,
                   struct error *err) {
    *options = options_defaults();
    if (!read_environment(options, command, err) || !read_flags(options, command, argc, argv, err))
        return false;
    fit_to_memory(options);
    return true;
}

static void describe_default(const struct flag *flag, const void *member, FILE *out) {
    if (flag->kind == TEXT && *(const char *const *)member)
        fprintf(out, " (%s)", *(const char *const *)member);
    if (flag->kind == DEVICE)
        fprintf(out, " (%s)", devices[*(const int *)member]);
    if (flag->kind == SECONDS)
        fprintf(out, " (%g)", *(const double *)member);
    if (flag->kind == COUNT)
        fprintf(out, " (%" PRId64 ")", *(const int64_t *)member);
    if (flag->kind == SIZE && *(const int64_t *)member != UNSET) {
        int64_t size = *(const int64_t *)member;
        fprintf(out, " (%lld%c)", size / (size < GIB ? MIB : GIB), size < GIB ? 'M' : 'G');
    }
}

void options_describe(int commands, FILE *out) {
    struct options defaults = options_defaults();
    for (const struct flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        if (flag->commands != commands)
            continue;
        fprintf(out, "  --%s %-*s %s", flag->name, 23 - (int)strlen(flag->name), flag->placeholder,
                flag->help);
        describe_default(flag, (const char *)&defaults + flag->offset, out);
        fputc('\n', out);
    }
}
