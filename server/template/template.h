/* A job saved in the library as templates/NAME.json, with the parameters that a URL may set. It is
 * read anew for each request, so a change is seen by the next. */
#pragma once

#include "api/field/document.h"
#include "server/options.h"
#include "server/template/parameter.h"

enum { TEMPLATE_MOST_PARAMETERS = 32 };

struct template {
    struct request file;
    struct document document; /* the job alone */
    cJSON *declared;          /* its `parameters` as written, or NULL */
    bool is_public;
    int parameter_count;
    struct parameter parameters[TEMPLATE_MOST_PARAMETERS];
};

/* Fails with ERR_NOT_FOUND, or for a mistake in it. Release it after a failure too. */
bool template_open(struct template *template, const struct options *options, const char *name,
                   struct error *err);
void template_release(struct template *template);

/* Takes a key of a URL's query and its value: see parameter_set(). */
bool template_set(struct template *template, const char *key, struct bytes value,
                  struct error *err);

/* The job with the values that were set, in `format`, or as saved for NULL. The caller releases the
 * request, after a failure too. */
bool template_request(const struct template *template, const char *format, struct request *request,
                      struct error *err);
