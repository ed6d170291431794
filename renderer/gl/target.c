#include "renderer/gl/target.h"

#include "renderer/base/color.h"
#include "renderer/base/memory.h"

#include <EGL/egl.h>
#include <GLES3/gl31.h>
#include <math.h>

enum { SAMPLES = 4, SPARE_COLUMNS = 16, SPARE_ROWS = 4 };

static int longest_side(void) {
    return LESSER(gl_limit(GL_MAX_RENDERBUFFER_SIZE), gl_limit(GL_MAX_TEXTURE_SIZE));
}

GLenum target_texture_kind(struct target_shape shape) {
    return shape.multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
}

static GLuint attach_samples(struct target_shape shape, GLenum attachment, GLenum format) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, SAMPLES, format, shape.width, shape.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

int target_levels(struct target_shape shape) {
    return shape.has_mipmaps ? GREATER(ilogb(GREATER(shape.width, shape.height)), 1) : 1;
}

static GLuint attach_texture(struct target_shape shape, GLenum attachment, GLenum format) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    GLenum kind = target_texture_kind(shape);
    glBindTexture(kind, texture);
    /* With sides of a power of two, a pixel's samples would all contend for one line of cache. */
    if (shape.multisampled)
        glTexStorage2DMultisample(kind, SAMPLES, format,
                                  LESSER(shape.width + SPARE_COLUMNS, longest_side()),
                                  LESSER(shape.height + SPARE_ROWS, longest_side()), GL_TRUE);
    else
        glTexStorage2D(kind, target_levels(shape), format, shape.width, shape.height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, kind, texture, 0);
    return texture;
}

static void attach_all(struct target *target) {
    struct target_shape shape = target->shape;
    GLenum depth = shape.has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
    GLenum depth_format = shape.has_stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    if (shape.multisampled && !gl_is_llvmpipe()) {
        target->color_samples = attach_samples(shape, GL_COLOR_ATTACHMENT0, shape.format);
        if (shape.has_depth)
            target->depth_samples = attach_samples(shape, depth, depth_format);
        return;
    }
    if (shape.format != GL_NONE)
        target->texture = attach_texture(shape, GL_COLOR_ATTACHMENT0, shape.format);
    if (shape.has_depth)
        target->depth_texture = attach_texture(shape, depth, depth_format);
    if (!shape.has_stencil && gl_has_extension("GL_EXT_clear_texture"))
        target->clear_part =
            (PFNGLCLEARTEXSUBIMAGEEXTPROC)eglGetProcAddress("glClearTexSubImageEXT");
}

bool target_create(struct target *target, struct target_shape shape, struct error *err) {
    *target = (struct target){.shape = shape};
    int most = longest_side();
    if (GREATER(shape.width, shape.height) > most)
        return fail(err, ERR_LIMIT, "the frame is %d x %d; this driver draws %d pixels a side",
                    shape.width, shape.height, most);
    if (!memory_claim(target_size(target) * (shape.has_mipmaps ? 4 : 3) / 3, err))
        return false;
    glGenFramebuffers(1, &target->framebuffer);
    target_bind(target);
    attach_all(target);
    GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    if (!gl_check("making a target", err))
        return false;
    /* llvmpipe reports a failed allocation in this way alone. */
    return status == GL_FRAMEBUFFER_COMPLETE ||
           fail(err, ERR_LIMIT,
                "the driver cannot make a %d x %d frame (status 0x%04x); make it smaller, or turn "
                "antialias off",
                shape.width, shape.height, status);
}

void target_release(struct target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    glDeleteTextures(1, &target->depth_texture);
    glDeleteRenderbuffers(1, &target->color_samples);
    glDeleteRenderbuffers(1, &target->depth_samples);
    *target = (struct target){0};
}

bool target_has_shape(const struct target *target, struct target_shape shape) {
    struct target_shape own = target->shape;
    return own.width == shape.width && own.height == shape.height && own.format == shape.format &&
           own.has_depth == shape.has_depth && own.multisampled == shape.multisampled &&
           own.has_mipmaps == shape.has_mipmaps && own.has_stencil == shape.has_stencil;
}

size_t target_size(const struct target *target) {
    struct target_shape shape = target->shape;
    size_t sample = shape.format == GL_RGBA16F ? 8 : shape.format == GL_NONE ? 0 : 4;
    sample += 4 * (shape.has_depth + shape.has_stencil);
    return (size_t)shape.width * (size_t)shape.height * sample * (shape.multisampled ? SAMPLES : 1);
}

void target_bind(const struct target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->shape.width, target->shape.height);
    glDisable(GL_SCISSOR_TEST);
}

/* llvmpipe clears a whole 1080p frame in 2 ms, and under a scissor it shades every pixel. */
static void clear_part(const struct target *target, struct rect box, const float rgba[4]) {
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++)
        bytes[i] = color_to_byte(rgba[i]);
    bool in_bytes = target->shape.format == GL_RGBA8;
    if (target->texture)
        target->clear_part(target->texture, 0, box.x, box.y, 0, box.width, box.height, 1, GL_RGBA,
                           in_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, in_bytes ? (void *)bytes : rgba);
    if (target->depth_texture)
        target->clear_part(target->depth_texture, 0, box.x, box.y, 0, box.width, box.height, 1,
                           GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
}

void target_clear(const struct target *target, struct rect box, const float rgba[4]) {
    if (target->clear_part) {
        clear_part(target, box, rgba);
        return;
    }
    glClearColor(rgba[0], rgba[1], rgba[2], rgba[3]);
    glClearDepthf(0);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void target_resolve(const struct target *from, const struct target *to, struct rect box) {
    int right = box.x + box.width, bottom = box.y + box.height;
    target_bind(to);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBlitFramebuffer(box.x, box.y, right, bottom, box.x, box.y, right, bottom, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    target_bind(to);
}
