#include "server/http/pages.h"

#include <string.h>

EMBED_FILE(openapi_json, "api/openapi.json");
EMBED_FILE(web_address_js, "server/web/address.js");
EMBED_FILE(web_box_js, "server/web/box.js");
EMBED_FILE(web_colour_js, "server/web/colour.js");
EMBED_FILE(web_command_js, "server/web/command.js");
EMBED_FILE(web_controls_css, "server/web/controls.css");
EMBED_FILE(web_crop_js, "server/web/crop.js");
EMBED_FILE(web_curl_js, "server/web/curl.js");
EMBED_FILE(web_dom_js, "server/web/dom.js");
EMBED_FILE(web_download_js, "server/web/download.js");
EMBED_FILE(web_drop_js, "server/web/drop.js");
EMBED_FILE(web_editor_css, "server/web/editor.css");
EMBED_FILE(web_editor_js, "server/web/editor.js");
EMBED_FILE(web_fields_js, "server/web/fields.js");
EMBED_FILE(web_file_store_js, "server/web/file-store.js");
EMBED_FILE(web_formats_js, "server/web/formats.js");
EMBED_FILE(web_frame_js, "server/web/frame.js");
EMBED_FILE(web_given_js, "server/web/given.js");
EMBED_FILE(web_handwriting_js, "server/web/handwriting.js");
EMBED_FILE(web_icon_svg, "server/web/icon.svg");
EMBED_FILE(web_icons_css, "server/web/icons.css");
EMBED_FILE(web_icons_svg, "server/web/icons.svg");
EMBED_FILE(web_index_html, "server/web/index.html");
EMBED_FILE(web_inputs_css, "server/web/inputs.css");
EMBED_FILE(web_job_js, "server/web/job.js");
EMBED_FILE(web_key_js, "server/web/key.js");
EMBED_FILE(web_kinds_js, "server/web/kinds.js");
EMBED_FILE(web_layers_js, "server/web/layers.js");
EMBED_FILE(web_layout_js, "server/web/layout.js");
EMBED_FILE(web_main_js, "server/web/main.js");
EMBED_FILE(web_model_js, "server/web/model.js");
EMBED_FILE(web_notice_js, "server/web/notice.js");
EMBED_FILE(web_orbit_js, "server/web/orbit.js");
EMBED_FILE(web_other_keys_js, "server/web/other-keys.js");
EMBED_FILE(web_output_js, "server/web/output.js");
EMBED_FILE(web_pad_js, "server/web/pad.js");
EMBED_FILE(web_page_css, "server/web/page.css");
EMBED_FILE(web_parts_js, "server/web/parts.js");
EMBED_FILE(web_picker_js, "server/web/picker.js");
EMBED_FILE(web_plan_js, "server/web/plan.js");
EMBED_FILE(web_player_js, "server/web/player.js");
EMBED_FILE(web_preview_js, "server/web/preview.js");
EMBED_FILE(web_problem_js, "server/web/problem.js");
EMBED_FILE(web_programs_js, "server/web/programs.js");
EMBED_FILE(web_project_js, "server/web/project.js");
EMBED_FILE(web_reduce_js, "server/web/reduce.js");
EMBED_FILE(web_sample_2d_gdshader, "server/web/sample-2d.gdshader");
EMBED_FILE(web_sample_3d_gdshader, "server/web/sample-3d.gdshader");
EMBED_FILE(web_service_js, "server/web/service.js");
EMBED_FILE(web_sheet_js, "server/web/sheet.js");
EMBED_FILE(web_sliders_js, "server/web/sliders.js");
EMBED_FILE(web_small_css, "server/web/small.css");
EMBED_FILE(web_stage_css, "server/web/stage.css");
EMBED_FILE(web_status_js, "server/web/status.js");
EMBED_FILE(web_store_js, "server/web/store.js");
EMBED_FILE(web_tab_card_js, "server/web/tab-card.js");
EMBED_FILE(web_tab_comic_js, "server/web/tab-comic.js");
EMBED_FILE(web_tab_model_js, "server/web/tab-model.js");
EMBED_FILE(web_tab_shader_js, "server/web/tab-shader.js");
EMBED_FILE(web_tab_signature_js, "server/web/tab-signature.js");
EMBED_FILE(web_tabs_js, "server/web/tabs.js");
EMBED_FILE(web_template_js, "server/web/template.js");
EMBED_FILE(web_uniforms_js, "server/web/uniforms.js");
EMBED_FILE(web_upload_js, "server/web/upload.js");
EMBED_FILE(web_zip_read_js, "server/web/zip-read.js");
EMBED_FILE(web_zip_write_js, "server/web/zip-write.js");
EMBED_FILE(web_zip_js, "server/web/zip.js");

#define SCRIPT "text/javascript; charset=utf-8"
#define STYLE "text/css; charset=utf-8"
#define PICTURE "image/svg+xml"
#define TEXT "text/plain; charset=utf-8"

static const struct {
    const char *name, *content_type, *text;
} assets[] = {
    {"address.js", SCRIPT, web_address_js},
    {"box.js", SCRIPT, web_box_js},
    {"colour.js", SCRIPT, web_colour_js},
    {"command.js", SCRIPT, web_command_js},
    {"controls.css", STYLE, web_controls_css},
    {"crop.js", SCRIPT, web_crop_js},
    {"curl.js", SCRIPT, web_curl_js},
    {"dom.js", SCRIPT, web_dom_js},
    {"download.js", SCRIPT, web_download_js},
    {"drop.js", SCRIPT, web_drop_js},
    {"editor.css", STYLE, web_editor_css},
    {"editor.js", SCRIPT, web_editor_js},
    {"fields.js", SCRIPT, web_fields_js},
    {"file-store.js", SCRIPT, web_file_store_js},
    {"formats.js", SCRIPT, web_formats_js},
    {"frame.js", SCRIPT, web_frame_js},
    {"given.js", SCRIPT, web_given_js},
    {"handwriting.js", SCRIPT, web_handwriting_js},
    {"icon.svg", PICTURE, web_icon_svg},
    {"icons.css", STYLE, web_icons_css},
    {"icons.svg", PICTURE, web_icons_svg},
    {"inputs.css", STYLE, web_inputs_css},
    {"job.js", SCRIPT, web_job_js},
    {"key.js", SCRIPT, web_key_js},
    {"kinds.js", SCRIPT, web_kinds_js},
    {"layers.js", SCRIPT, web_layers_js},
    {"layout.js", SCRIPT, web_layout_js},
    {"main.js", SCRIPT, web_main_js},
    {"model.js", SCRIPT, web_model_js},
    {"notice.js", SCRIPT, web_notice_js},
    {"orbit.js", SCRIPT, web_orbit_js},
    {"other-keys.js", SCRIPT, web_other_keys_js},
    {"output.js", SCRIPT, web_output_js},
    {"pad.js", SCRIPT, web_pad_js},
    {"page.css", STYLE, web_page_css},
    {"parts.js", SCRIPT, web_parts_js},
    {"picker.js", SCRIPT, web_picker_js},
    {"plan.js", SCRIPT, web_plan_js},
    {"player.js", SCRIPT, web_player_js},
    {"preview.js", SCRIPT, web_preview_js},
    {"problem.js", SCRIPT, web_problem_js},
    {"programs.js", SCRIPT, web_programs_js},
    {"project.js", SCRIPT, web_project_js},
    {"reduce.js", SCRIPT, web_reduce_js},
    {"sample-2d.gdshader", TEXT, web_sample_2d_gdshader},
    {"sample-3d.gdshader", TEXT, web_sample_3d_gdshader},
    {"service.js", SCRIPT, web_service_js},
    {"sheet.js", SCRIPT, web_sheet_js},
    {"sliders.js", SCRIPT, web_sliders_js},
    {"small.css", STYLE, web_small_css},
    {"stage.css", STYLE, web_stage_css},
    {"status.js", SCRIPT, web_status_js},
    {"store.js", SCRIPT, web_store_js},
    {"tab-card.js", SCRIPT, web_tab_card_js},
    {"tab-comic.js", SCRIPT, web_tab_comic_js},
    {"tab-model.js", SCRIPT, web_tab_model_js},
    {"tab-shader.js", SCRIPT, web_tab_shader_js},
    {"tab-signature.js", SCRIPT, web_tab_signature_js},
    {"tabs.js", SCRIPT, web_tabs_js},
    {"template.js", SCRIPT, web_template_js},
    {"uniforms.js", SCRIPT, web_uniforms_js},
    {"upload.js", SCRIPT, web_upload_js},
    {"zip-read.js", SCRIPT, web_zip_read_js},
    {"zip-write.js", SCRIPT, web_zip_write_js},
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
