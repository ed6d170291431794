#include "renderer/gl/uniform.h"

void uniform_set_floats(GLint location, int rows, int columns, int count, const void *data) {
    static const PFNGLUNIFORM1FVPROC vectors[] = {glUniform1fv, glUniform2fv, glUniform3fv,
                                                  glUniform4fv};
    static const PFNGLUNIFORMMATRIX2FVPROC matrices[] = {glUniformMatrix2fv, glUniformMatrix3fv,
                                                         glUniformMatrix4fv};
    if (columns > 1)
        matrices[columns - 2](location, count, GL_FALSE, data);
    else
        vectors[rows - 1](location, count, data);
}

void uniform_set_integers(GLint location, bool is_unsigned, int rows, int count, const void *data) {
    static const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv,
                                               glUniform4iv};
    static const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                                 glUniform4uiv};
    if (is_unsigned)
        uints[rows - 1](location, count, data);
    else
        ints[rows - 1](location, count, data);
}
