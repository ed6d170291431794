/* A request, made into frames. All of this runs in a worker, on the thread that has the device. */
#pragma once

#include "api/field/request.h"
#include "renderer/gl/device.h"
#include "renderer/output/output.h"

/* What a worker keeps warm between jobs: programs, decoded inputs and targets, all bounded.
 * Needs an open device. Opens no file, so it may be made after the worker is confined. */
struct render_context *render_context_create(const struct limits *limits, struct error *err);
void render_context_destroy(struct render_context *context);
/* For a worker that is idle or short of memory: keeps few targets, and at most `cache_bytes`. */
void render_context_rest(struct render_context *context, size_t cache_bytes);

/* Reads, decodes, compiles and checks. Borrows the context, but the request only during the call.
 * Several renders may be alive at once. On failure: NULL, with `err` filled. */
struct render *render_prepare(struct render_context *context, const struct request *request,
                              struct error *err);
void render_destroy(struct render *render);

const struct output_plan *render_plan(const struct render *render);
/* Drawing a plan's only step may add one. */
const struct warnings *render_warnings(const struct render *render);

/* Draws the frame of one step of the plan, and appends its piece for encoder_add(). */
bool render_step(struct render *render, int step, struct buffer *piece, struct error *err);

/* Appends the JSON reply of /v1/inspect. */
bool render_inspect(const struct render *render, struct buffer *json, struct error *err);
