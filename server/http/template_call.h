/* What a template's URL asks for, and whether its caller may have that. */
#pragma once

#include "server/http/exchange.h"
#include "server/template/template.h"

struct template_call {
    struct template template; /* with the query's values, which it borrows from the exchange */
    const char *format;
    bool is_private; /* it was let in by the API key, so its reply is not for a shared cache */
    double expires;  /* in Unix time; infinite if it does not */
};

/* Release the template, after a failure too. */
bool template_call_read(struct template_call *call, const struct exchange *exchange,
                        struct error *err);

/* The seconds for which a cache may keep the reply. */
int64_t template_call_max_age(const struct template_call *call, const struct exchange *exchange);
