#include "server/http/pages.h"

#include <string.h>

EMBED_FILE(openapi_json, "api/openapi.json");
EMBED_FILE(web_compose_js, "server/web/compose.js");
EMBED_FILE(web_controls_css, "server/web/controls.css");
EMBED_FILE(web_curl_js, "server/web/curl.js");
EMBED_FILE(web_dom_js, "server/web/dom.js");
EMBED_FILE(web_drop_js, "server/web/drop.js");
EMBED_FILE(web_editor_css, "server/web/editor.css");
EMBED_FILE(web_editor_js, "server/web/editor.js");
EMBED_FILE(web_export_js, "server/web/export.js");
EMBED_FILE(web_icon_svg, "server/web/icon.svg");
EMBED_FILE(web_index_html, "server/web/index.html");
EMBED_FILE(web_job_js, "server/web/job.js");
EMBED_FILE(web_key_js, "server/web/key.js");
EMBED_FILE(web_main_js, "server/web/main.js");
EMBED_FILE(web_orbit_js, "server/web/orbit.js");
EMBED_FILE(web_pad_js, "server/web/pad.js");
EMBED_FILE(web_page_css, "server/web/page.css");
EMBED_FILE(web_picker_js, "server/web/picker.js");
EMBED_FILE(web_player_js, "server/web/player.js");
EMBED_FILE(web_preview_js, "server/web/preview.js");
EMBED_FILE(web_sample_2d_gdshader, "server/web/sample-2d.gdshader");
EMBED_FILE(web_sample_3d_gdshader, "server/web/sample-3d.gdshader");
EMBED_FILE(web_service_js, "server/web/service.js");
EMBED_FILE(web_shader_js, "server/web/shader.js");
EMBED_FILE(web_signature_js, "server/web/signature.js");
EMBED_FILE(web_uniforms_js, "server/web/uniforms.js");
EMBED_FILE(web_widgets_js, "server/web/widgets.js");
EMBED_FILE(web_zip_js, "server/web/zip.js");

#define SCRIPT "text/javascript; charset=utf-8"
#define STYLE "text/css; charset=utf-8"
#define TEXT "text/plain; charset=utf-8"

static const struct {
    const char *name, *content_type, *text;
} assets[] = {
    {"compose.js", SCRIPT, web_compose_js},
    {"controls.css", STYLE, web_controls_css},
    {"curl.js", SCRIPT, web_curl_js},
    {"dom.js", SCRIPT, web_dom_js},
    {"drop.js", SCRIPT, web_drop_js},
    {"editor.css", STYLE, web_editor_css},
    {"editor.js", SCRIPT, web_editor_js},
    {"export.js", SCRIPT, web_export_js},
    {"icon.svg", "image/svg+xml", web_icon_svg},
    {"job.js", SCRIPT, web_job_js},
    {"key.js", SCRIPT, web_key_js},
    {"main.js", SCRIPT, web_main_js},
    {"orbit.js", SCRIPT, web_orbit_js},
    {"pad.js", SCRIPT, web_pad_js},
    {"page.css", STYLE, web_page_css},
    {"picker.js", SCRIPT, web_picker_js},
    {"player.js", SCRIPT, web_player_js},
    {"preview.js", SCRIPT, web_preview_js},
    {"sample-2d.gdshader", TEXT, web_sample_2d_gdshader},
    {"sample-3d.gdshader", TEXT, web_sample_3d_gdshader},
    {"service.js", SCRIPT, web_service_js},
    {"shader.js", SCRIPT, web_shader_js},
    {"signature.js", SCRIPT, web_signature_js},
    {"uniforms.js", SCRIPT, web_uniforms_js},
    {"widgets.js", SCRIPT, web_widgets_js},
    {"zip.js", SCRIPT, web_zip_js},
};

/* Only the daemon's own files load, and no script can make HTML of a string. */
static const char policy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

static enum MHD_Result answer_text(struct exchange *exchange, const char *content_type,
                                   const char *text) {
    buffer_append_text(&exchange->out, text);
    struct MHD_Response *response = exchange_body(exchange, content_type);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Security-Policy", policy);
    /* The modules of two versions must not meet in one page. */
    MHD_add_response_header(response, "Cache-Control", "no-cache");
    return exchange_respond(exchange, MHD_HTTP_OK, response);
}

enum MHD_Result pages_playground(struct exchange *exchange) {
    return answer_text(exchange, "text/html; charset=utf-8", web_index_html);
}

enum MHD_Result pages_asset(struct exchange *exchange) {
    const char *name = strrchr(exchange->path, '/') + 1;
    for (size_t i = 0; i < COUNT_OF(assets); i++)
        if (strcmp(name, assets[i].name) == 0)
            return answer_text(exchange, assets[i].content_type, assets[i].text);
    error_set(&exchange->error, ERR_NOT_FOUND, "the playground has no file \"%.80s\"; it is at /",
              name);
    return exchange_refuse(exchange);
}

enum MHD_Result pages_openapi(struct exchange *exchange) {
    return answer_text(exchange, "application/json", openapi_json);
}
