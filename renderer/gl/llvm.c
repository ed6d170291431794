#include "renderer/gl/llvm.h"

#include "renderer/base/macros.h"

#include <dlfcn.h>
#include <stddef.h>

/* Mostly those that order instructions, which a processor does again as it runs them. LLVM passes
 * over an option that its version lacks. */
static const char *const arguments[] = {
    "inkshade",
    "-enable-misched=false",
    "-post-RA-scheduler=false",
    "-disable-copyprop",
    "-disable-machine-sink",
    "-disable-postra-machine-sink",
    "-disable-early-ifcvt",
    "-instcombine-max-iterations=1",
};

/* Mesa has no setting for them. It loads LLVM for all to see, or since 24.2 with its EGL library.
 */
void llvm_skip_slow_passes(void) {
    static const char *const libraries[] = {NULL, "libEGL_mesa.so.0"};
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        void (*parse)(int count, const char *const *arguments, const char *overview);
        void *library = dlopen(libraries[i], RTLD_LAZY | RTLD_NOLOAD);
        if (!library)
            continue;
        *(void **)&parse = dlsym(library, "LLVMParseCommandLineOptions");
        if (parse)
            parse(COUNT_OF(arguments), arguments, "");
        dlclose(library);
    }
}
