#include "server/worker/store.h"

struct render *store_render(struct store *store, uint64_t job) {
    uint64_t *slot = kept_render(&store->jobs, job);
    return slot ? store->renders[slot - store->jobs.renders] : NULL;
}

struct encoder *store_encoder(struct store *store, uint64_t job) {
    uint64_t *slot = kept_encoder(&store->jobs, job);
    return slot ? store->encoders[slot - store->jobs.encoders] : NULL;
}

static void set_render(struct store *store, ptrdiff_t index, uint64_t job, struct render *render) {
    render_destroy(store->renders[index]);
    store->renders[index] = render;
    store->jobs.renders[index] = render ? job : 0;
}

static void set_encoder(struct store *store, ptrdiff_t index, uint64_t job,
                        struct encoder *encoder) {
    encoder_destroy(store->encoders[index]);
    store->encoders[index] = encoder;
    store->jobs.encoders[index] = encoder ? job : 0;
}

static bool fail_full(struct error *err) {
    return fail(err, ERR_INTERNAL, "the worker was given more jobs than it can keep");
}

bool store_put_render(struct store *store, uint64_t job, struct render *render, struct error *err) {
    uint64_t *slot = kept_render(&store->jobs, store_render(store, job) ? job : 0);
    if (!slot) {
        render_destroy(render);
        return fail_full(err);
    }
    set_render(store, slot - store->jobs.renders, job, render);
    return true;
}

bool store_put_encoder(struct store *store, uint64_t job, struct encoder *encoder,
                       struct error *err) {
    uint64_t *slot = kept_encoder(&store->jobs, store_encoder(store, job) ? job : 0);
    if (!slot) {
        encoder_destroy(encoder);
        return fail_full(err);
    }
    set_encoder(store, slot - store->jobs.encoders, job, encoder);
    return true;
}

void store_keep(struct store *store, const struct kept_jobs *keep) {
    struct kept_jobs listed = *keep;
    for (int i = 0; i < WORKER_RENDERS; i++)
        if (store->renders[i] && !kept_render(&listed, store->jobs.renders[i]))
            set_render(store, i, 0, NULL);
    for (int i = 0; i < WORKER_ENCODERS; i++)
        if (store->encoders[i] && !kept_encoder(&listed, store->jobs.encoders[i]))
            set_encoder(store, i, 0, NULL);
}

void store_drop_renders(struct store *store) {
    for (int i = 0; i < WORKER_RENDERS; i++)
        set_render(store, i, 0, NULL);
}
