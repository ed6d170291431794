#include "renderer/draw/raster.h"

#include "renderer/gl/gl.h"

void raster_set_blend(enum blend_mode mode) {
    /* The colours are Godot's. Alpha says what covers the background, so adding light to it or
     * darkening it leaves that. */
    static const struct {
        GLenum equation, source, target, source_alpha, target_alpha;
    } modes[] = {
        [BLEND_MIX] = {GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                       GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_ADD] = {GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE},
        [BLEND_SUB] = {GL_FUNC_REVERSE_SUBTRACT, GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE},
        [BLEND_MUL] = {GL_FUNC_ADD, GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE},
        [BLEND_PREMULTIPLIED] = {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                                 GL_ONE_MINUS_SRC_ALPHA},
    };
    gl_switch(GL_BLEND, mode != BLEND_DISABLED);
    if (mode == BLEND_DISABLED)
        return;
    glBlendEquationSeparate(modes[mode].equation, GL_FUNC_ADD);
    glBlendFuncSeparate(modes[mode].source, modes[mode].target, modes[mode].source_alpha,
                        modes[mode].target_alpha);
}

static void set_stencil(const struct stencil *stencil) {
    static const GLenum comparisons[] = {
        [COMPARE_ALWAYS] = GL_ALWAYS,
        [COMPARE_LESS] = GL_LESS,
        [COMPARE_EQUAL] = GL_EQUAL,
        [COMPARE_LESS_OR_EQUAL] = GL_LEQUAL,
        [COMPARE_GREATER] = GL_GREATER,
        [COMPARE_NOT_EQUAL] = GL_NOTEQUAL,
        [COMPARE_GREATER_OR_EQUAL] = GL_GEQUAL,
    };
    gl_switch(GL_STENCIL_TEST, stencil_is_used(stencil));
    glStencilFunc(comparisons[stencil->compare], stencil->reference, stencil->reads ? 0xFF : 0);
    glStencilOp(GL_KEEP, stencil->writes_depth_fail ? GL_REPLACE : GL_KEEP,
                stencil->writes ? GL_REPLACE : GL_KEEP);
}

void raster_set_tests(const struct render_state *state, bool is_mirrored) {
    static const GLenum depth_tests[] = {[DEPTH_TEST_NEARER] = GL_GEQUAL,
                                         [DEPTH_TEST_FARTHER] = GL_LESS,
                                         [DEPTH_TEST_DISABLED] = GL_ALWAYS};
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(depth_tests[state->depth_test]);
    glDepthMask(state->depth_write);
    set_stencil(&state->stencil);
    gl_switch(GL_CULL_FACE, state->cull != CULL_DISABLED);
    glCullFace(state->cull == CULL_FRONT ? GL_FRONT : GL_BACK);
    /* Clip space has y down, which turns the winding round; a mirroring scale turns it back. */
    glFrontFace(is_mirrored ? GL_CCW : GL_CW);
}

void raster_set_no_tests(void) {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_CULL_FACE);
}
