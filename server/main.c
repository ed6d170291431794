#include "server/cli/error_text.h"
#include "server/cli/render_command.h"
#include "server/cli/sign_command.h"
#include "server/cli/snapshot/snapshot_command.h"
#include "server/http/serve.h"
#include "server/log.h"
#include "server/version.h"
#include "server/worker/worker.h"

#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static const struct {
    const char *name;
    enum command command;
    bool (*run)(const struct options *options, struct error *err);
} commands[] = {
    {"serve", COMMAND_SERVE, serve_run},
    {"render", COMMAND_RENDER, render_command_run},
    {"inspect", COMMAND_RENDER, render_command_inspect},
    {"snapshot", COMMAND_SNAPSHOT, snapshot_command_run},
    {"sign", COMMAND_SIGN, sign_command_run},
};

static void print_help(FILE *out) {
    fputs("Draws handwriting, 3D models, and Godot shaders, materials and scenes.\n\n"
          "Usage:\n"
          "  inkshade serve [FLAG]...\n"
          "  inkshade render [FILE] [PATH=VALUE | PATH=@FILE]... -o OUT [FLAG]...\n"
          "  inkshade inspect [FILE] [PATH=VALUE | PATH=@FILE]... [FLAG]...\n"
          "  inkshade snapshot DIR [PATH=VALUE | PATH=@FILE]... -o OUT [FLAG]...\n"
          "  inkshade sign URL --url-key-file FILE\n"
          "  inkshade --help | --version\n\n"
          "FILE is a job in JSON, a model, or a Godot .tres, .tscn or .gdshader.\n"
          "snapshot draws every model, material and scene below DIR, with a page of them.\n\n"
          "Examples:\n"
          "  inkshade render effect=signature textures.main.text=Ada duration=2 -o ada.gif\n"
          "  inkshade render model.glb floor=true -o model.png\n"
          "  inkshade snapshot game -o pictures --against baseline\n\n"
          "Flags of serve:\n",
          out);
    options_describe(COMMAND_SERVE, out);
    fputs("\nFlags of serve and sign:\n", out);
    options_describe(COMMAND_SERVE | COMMAND_SIGN, out);
    fputs("\nFlags of render, inspect and snapshot:\n", out);
    options_describe(COMMAND_RENDER | COMMAND_SNAPSHOT, out);
    fputs("\nFlags of snapshot:\n", out);
    options_describe(COMMAND_SNAPSHOT, out);
    fputs("\nFlags of all but sign:\n", out);
    options_describe(COMMAND_SERVE | COMMAND_RENDER | COMMAND_SNAPSHOT, out);
    fputs("\nEach flag has a twin in the environment, such as INKSHADE_MAX_BODY; the flag wins.\n",
          out);
}

static int report(const struct error *err, int status) {
    struct arena arena = {0};
    log_use_plain_text();
    log_message(LOG_ERROR, "%s", error_text(&arena, err));
    arena_release(&arena);
    return status;
}

int main(int argc, char **argv) {
    const char *name = argc > 1 ? argv[1] : "";
    struct options options;
    struct error err = {0};
    if (strcmp(name, "worker") == 0)
        return worker_run();
    if (strcmp(name, "--version") == 0) {
        puts("inkshade " INKSHADE_VERSION);
        return EXIT_SUCCESS;
    }
    bool wants_help = !strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i].name) != 0)
            continue;
        if (!options_parse(&options, commands[i].command, argc - 1, argv + 1, &err))
            return report(&err, EXIT_USAGE);
        if (!options.help)
            return commands[i].run(&options, &err) ? EXIT_SUCCESS : report(&err, EXIT_FAILURE);
        wants_help = true;
    }
    if (wants_help || argc == 1) {
        print_help(wants_help ? stdout : stderr);
        return wants_help ? EXIT_SUCCESS : EXIT_USAGE;
    }
    error_set(
        &err, ERR_BAD_VALUE,
        "\"%s\" is not a command; give serve, render, inspect, snapshot or sign, or see --help",
        name);
    return report(&err, EXIT_USAGE);
}
