/* OpenGL ES 3. Everything that includes this runs on the thread where the device is current. */
#pragma once

#include "renderer/base/error.h"

#include <GLES3/gl3.h>
// After gl3.h, whose types it uses.
#include <GLES2/gl2ext.h>

/* Fails if any GL call has since the last check. `doing` is such as "uploading a texture". */
bool gl_check(const char *doing, struct error *err);

/* From now on, gl_check() asks this function whether the GPU was reset. It may be NULL. */
void gl_watch_resets(PFNGLGETGRAPHICSRESETSTATUSEXTPROC reset_status);

/* Once it was, the context is lost with all that is in it, and the process should end. */
bool gl_was_reset(void);

/* Whether llvmpipe itself draws. What is quickest there is seldom so on a GPU. */
bool gl_is_llvmpipe(void);

bool gl_has_extension(const char *name);
int gl_limit(GLenum name);
void gl_switch(GLenum feature, bool on);

/* Compiles and links; 0 on failure. */
GLuint gl_link(const char *vertex_source, const char *fragment_source, struct error *err);
