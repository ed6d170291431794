#include "renderer/image/rasterize_svg.h"

#include "renderer/base/magic.h"
#include "renderer/image/decoders.h"

#include <dlfcn.h>
#include <librsvg/rsvg.h>
#include <stdlib.h>
#include <string.h>

enum { CSS_DPI = 96, CAIRO_MAX_SIDE = 32767 };

#define CALLS(X)                                                                                   \
    X(rsvg_handle_new_from_data)                                                                   \
    X(rsvg_handle_set_dpi)                                                                         \
    X(rsvg_handle_set_stylesheet)                                                                  \
    X(rsvg_handle_get_intrinsic_size_in_pixels)                                                    \
    X(rsvg_handle_get_intrinsic_dimensions)                                                        \
    X(rsvg_handle_render_document)                                                                 \
    X(cairo_image_surface_create_for_data)                                                         \
    X(cairo_surface_destroy)                                                                       \
    X(cairo_create)                                                                                \
    X(cairo_scale)                                                                                 \
    X(cairo_destroy)                                                                               \
    X(g_error_free)                                                                                \
    X(g_object_unref)

#define DECLARE(name) __typeof__(name) *(name);
#define LOOK_UP(name) *(void **)&calls.name = dlsym(library, #name);

static struct { CALLS(DECLARE) } calls;

void rasterize_svg_preload(void) {
    if (calls.g_object_unref)
        return;
    /* Its filters would else start a thread for each core. */
    setenv("RAYON_NUM_THREADS", "1", true);
    void *library = dlopen("librsvg-2.so.2", RTLD_LAZY);
    if (library) {
        CALLS(LOOK_UP)
    }
}

bool rasterize_svg_is_svg(struct bytes file) {
    struct bytes text = magic_text(file);
    return bytes_start_with(text, "<") && memmem(text.data, text.size, "<svg", 4);
}

bool rasterize_svg_has_text(struct bytes file) {
    return rasterize_svg_is_svg(file) && memmem(file.data, file.size, "</text>", strlen("</text>"));
}

static bool fail_with(GError *fault, struct error *err) {
    const char *message = fault ? fault->message : "librsvg gives no reason";
    error_set(err, ERR_BAD_FILE, "the SVG file cannot be drawn (%.*s); save it again as plain SVG",
              (int)strcspn(message, "\n"), message);
    if (fault)
        calls.g_error_free(fault);
    return false;
}

static bool measure(RsvgHandle *handle, double size[2], struct error *err) {
    gboolean has_box = false;
    RsvgRectangle box;
    calls.rsvg_handle_get_intrinsic_dimensions(handle, NULL, NULL, NULL, NULL, &has_box, &box);
    if (!calls.rsvg_handle_get_intrinsic_size_in_pixels(handle, &size[0], &size[1])) {
        size[0] = has_box ? box.width : 0;
        size[1] = has_box ? box.height : 0;
    }
    return (size[0] > 0 && size[1] > 0) ||
           fail(err, ERR_BAD_FILE,
                "the SVG has no size; give its <svg> a viewBox, or a width and a height");
}

/* A handle with no base address loads nothing but data: URIs. */
static RsvgHandle *open_drawing(struct bytes file, double size[2], struct error *err) {
    static const char style[] = "text { display: none !important }";
    rasterize_svg_preload();
    if (!calls.g_object_unref) {
        error_set(err, ERR_INTERNAL, "SVG images need librsvg, which this server lacks");
        return NULL;
    }
    GError *fault = NULL;
    struct bytes text = magic_text(file);
    RsvgHandle *handle = calls.rsvg_handle_new_from_data(text.data, text.size, &fault);
    if (!handle) {
        fail_with(fault, err);
        return NULL;
    }
    calls.rsvg_handle_set_dpi(handle, CSS_DPI);
    calls.rsvg_handle_set_stylesheet(handle, (const guint8 *)style, strlen(style), NULL);
    if (measure(handle, size, err))
        return handle;
    calls.g_object_unref(handle);
    return NULL;
}

/* Cairo's pixels are premultiplied ARGB words. */
static void straighten(struct image *image) {
    uint8_t *pixel = image->pixels;
    for (const uint8_t *end = pixel + image_size(image); pixel < end; pixel += 4) {
        uint32_t word = 0;
        memcpy(&word, pixel, sizeof word);
        uint32_t alpha = pixel[3] = word >> 24;
        for (int c = 0; c < 3 && alpha; c++)
            pixel[c] = (uint8_t)(((word >> (16 - 8 * c) & 0xff) * 255 + alpha / 2) / alpha);
    }
}

static bool draw(RsvgHandle *handle, const double size[2], struct image *image, struct error *err) {
    cairo_surface_t *surface = calls.cairo_image_surface_create_for_data(
        image->pixels, CAIRO_FORMAT_ARGB32, image->width, image->height, image->width * 4);
    cairo_t *cairo = calls.cairo_create(surface);
    calls.cairo_scale(cairo, image->width / size[0], image->height / size[1]);
    GError *fault = NULL;
    bool ok = calls.rsvg_handle_render_document(handle, cairo,
                                                &(RsvgRectangle){0, 0, size[0], size[1]}, &fault);
    calls.cairo_destroy(cairo);
    calls.cairo_surface_destroy(surface);
    straighten(image);
    return ok || fail_with(fault, err);
}

bool rasterize_svg(struct bytes file, double scale, int64_t max_pixels, struct image *image,
                   struct error *err) {
    *image = (struct image){0};
    double size[2];
    RsvgHandle *handle = open_drawing(file, size, err);
    if (!handle)
        return false;
    double width = fmax(round(size[0] * scale), 1), height = fmax(round(size[1] * scale), 1);
    struct decoding decoding = {.max_pixels = max_pixels, .image = image, .err = err};
    bool ok = (fmax(width, height) <= CAIRO_MAX_SIDE ||
               fail(err, ERR_LIMIT, "the SVG is %g x %g pixels; scale it down to %d a side", width,
                    height, CAIRO_MAX_SIDE)) &&
              decoding_create_image(&decoding, (int)width, (int)height, 8) &&
              draw(handle, size, image, err);
    calls.g_object_unref(handle);
    if (!ok)
        image_release(image);
    return ok;
}
