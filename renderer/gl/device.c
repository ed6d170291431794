#include "renderer/gl/device.h"

#include "renderer/gl/gl.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_DEVICES = 32 };

struct device {
    EGLDisplay display;
    EGLContext context;
    bool is_software;
    char name[128];
};

static void stop(struct device *device) {
    if (device->display == EGL_NO_DISPLAY)
        return;
    eglMakeCurrent(device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (device->context != EGL_NO_CONTEXT)
        eglDestroyContext(device->display, device->context);
    eglTerminate(device->display);
    *device = (struct device){0};
}

/* With no config and no surface: everything is drawn into framebuffer objects. Only a robust
 * context hears of a reset; without one, Intel's driver gives wrong frames and AMD's aborts. */
static EGLContext create_context(EGLDisplay display, bool is_software) {
    static const EGLint plain[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    static const EGLint robust[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT,
                                    EGL_TRUE,
                                    EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT,
                                    EGL_LOSE_CONTEXT_ON_RESET_EXT,
                                    EGL_NONE};
    EGLContext context = is_software
                             ? EGL_NO_CONTEXT
                             : eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, robust);
    return context ? context : eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, plain);
}

bool device_renderer_is_software(const char *renderer) {
    return strstr(renderer, "llvmpipe") == renderer || strstr(renderer, "softpipe") == renderer;
}

static bool start(struct device *device, EGLDeviceEXT hardware, bool is_software) {
    device->display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, hardware, NULL);
    if (eglInitialize(device->display, NULL, NULL) && eglBindAPI(EGL_OPENGL_ES_API))
        device->context = create_context(device->display, is_software);
    if (device->context == EGL_NO_CONTEXT ||
        !eglMakeCurrent(device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, device->context) ||
        (!is_software && device_renderer_is_software((const char *)glGetString(GL_RENDERER)))) {
        stop(device);
        return false;
    }
    snprintf(device->name, sizeof device->name, "%s", (const char *)glGetString(GL_RENDERER));
    device->is_software = is_software;
    if (!is_software && gl_has_extension("GL_EXT_robustness"))
        gl_watch_resets(
            (PFNGLGETGRAPHICSRESETSTATUSEXTPROC)eglGetProcAddress("glGetGraphicsResetStatusEXT"));
    glDisable(GL_DITHER);
    return true;
}

static bool start_first(struct device *device, bool software) {
    PFNEGLQUERYDEVICESEXTPROC list =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT all[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MAX_DEVICES, all, &count))
        return false;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = describe(all[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software && start(device, all[i], software))
            return true;
    }
    return false;
}

const char *device_advice(enum device_choice choice, bool has_nvidia_module) {
    if (choice != DEVICE_GPU)
        return "EGL finds no OpenGL ES 3 driver; install libegl-mesa0 and libgl1-mesa-dri";
    if (has_nvidia_module)
        return "EGL finds no GPU with OpenGL ES 3, though NVIDIA's module is loaded; a confined "
               "worker cannot create /dev/nvidia*, so start nvidia-persistenced first, and check "
               "that NVIDIA's EGL library is installed";
    return "EGL finds no GPU with OpenGL ES 3; install its driver, or use --device auto";
}

struct device *device_open(enum device_choice choice, struct error *err) {
    struct device *device = calloc(1, sizeof *device);
    if (!device) {
        (void)fail_memory(err);
        return NULL;
    }
    if ((choice != DEVICE_CPU && start_first(device, false)) ||
        (choice != DEVICE_GPU && start_first(device, true)))
        return device;
    error_set(err, ERR_INTERNAL, "%s",
              device_advice(choice, access("/proc/driver/nvidia", F_OK) == 0));
    free(device);
    return NULL;
}

void device_close(struct device *device) {
    if (!device)
        return;
    stop(device);
    gl_watch_resets(NULL);
    eglReleaseThread();
    free(device);
}

const char *device_name(const struct device *device) {
    return device->name;
}

bool device_is_software(const struct device *device) {
    return device->is_software;
}
