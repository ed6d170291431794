/* Godot 4.6.3 gives the same verdict on the sources in `accepted` and `refused`, but for three. It
 * refuses the one with #bogus and the backslash before a CRLF, and accepts `#define A A`. */
#include "renderer/gdshader/gdshader.h"
#include "tests/unit/test.h"

#include <stdio.h>

#define CANVAS "shader_type canvas_item;\n"
#define SPATIAL "shader_type spatial;\n"
#define BODY(text) CANVAS "void fragment() { " text " }"

static bool compile_with(const char *source, const struct gdshader_file *includes, size_t count,
                         struct program *program, struct error *err) {
    struct gdshader_input input = {
        {"res://fx/main.gdshader", test_bytes(source)}, includes, count, .driver_cuts_loops = true};
    struct limits limits = limits_defaults();
    return gdshader_compile(&input, &limits, program, err);
}

static struct program compiled(const char *source) {
    struct program program;
    struct error err = {0};
    ck_assert_msg(compile_with(source, NULL, 0, &program, &err), "%.200s: %s", source, err.detail);
    return program;
}

static struct error refusal(const char *source, const char *words) {
    struct program program;
    struct error err = {0};
    ck_assert_msg(!compile_with(source, NULL, 0, &program, &err), "accepted %.200s", source);
    ck_assert_msg(strstr(err.detail, words), "wanted \"%s\", got: %s", words, err.detail);
    return err;
}

static const char *const accepted[] = {
    BODY("float a = max(1, 2) + sin(-1) + pow(UV.x, 2);"),
    BODY("int i; uint u; i = clamp(i, 0, 1); u = clamp(u, 0, 1);"),
    BODY("float a = 1.f + .5f + 1e3 + 1.e-2 + 1E3; uint b = 0xFFu + 1U;"),
    BODY("float input, half, sample, main, gl_x, a__b, _a, sin, VERTEX_ID;"),
    BODY("const int n = 2; float a[n * 2]; float[] b = {1.0, 2.0}; a[1u] = b[1];"),
    BODY("mat4 m; mat2 a = mat2(mat3(m)); vec2 v; v *= a; a = 1.0 / a;"),
    BODY("float a = 1.0; { float a = a * 2.0; } const float b = UV.x;"),
    BODY("for (;;) { break; } if (true); ;;"),
    CANVAS "float f(float a) { return a; } int f(int a) { return 1; } void g() { int a = f(1); }",
    CANVAS "void f(float f,) { vec2 UV; } uniform float light;",
    CANVAS "varying int a; void fragment() { a = 1; } void light() { int b = a; }",
    CANVAS "#define A(x) x\n#define B A\nconst float a = B(A(1.0));",
    CANVAS "#if 0\n#bogus 'é\n#elif defined A or 3 / 2 != 1\nx\n#endif",
    CANVAS "const float k = 1.0; uniform float a : hint_range(0, k * 2.0) = -1;",
    "\xEF\xBB\xBF// größe\r\nshader_type spatial;\r\n#define A 1 \\\r\n + 1\r\nconst int a = A;",
};

TEST(what_godot_accepts_compiles) {
    for (size_t i = 0; i < COUNT_OF(accepted); i++) {
        struct program program = compiled(accepted[i]);
        program_release(&program);
    }
}

static const char *const refused[][2] = {
    {BODY("float a = 1;"), "must be float, not int"},
    {BODY("COLOR = COLOR * 2;"), "write 1.0 for 1"},
    {BODY("int a = max(1, 2);"), "must be int, not float"},
    {BODY("float a = sin(1 + 1);"), "sin() cannot take (int)"},
    {BODY("vec3 a = vec3(COLOR);"), "vec3 cannot be made of (vec4)"},
    {BODY("mat2 a = mat2(1.0, 0.0, 0.0, 1.0);"), "its columns as vectors"},
    {BODY("uvec2 a; a = a & 1u;"), "'&' cannot take uvec2 and uint"},
    {BODY("float a = 1f;"), "write 1.0"},
    {BODY("float a = UV.z;"), "vec2 has no '.z'"},
    {BODY("COLOR.rr = UV;"), "repeats a letter"},
    {BODY("float a[2]; a[2] = 1.0;"), "from 0 to 1, not 2"},
    {BODY("UV = vec2(0.0);"), "UV is read-only"},
    {BODY("COLOUR = vec4(1.0);"), "did you mean 'COLOR'"},
    {BODY("float b; const float a = b;"), "must be constant too"},
    {BODY("int i; for (i = 0; i < 2; i++) {}"), "the loop's variable"},
    {BODY("switch (1) { case 1: case 1: break; }"), "that label already"},
    {BODY("switch (1) { case 1: continue; }"), "inside a loop"},
    {BODY("float step = 0.3; COLOR.r = step(0.3, UV.x);"), "cannot be called"},
    {BODY("return;"), "no 'return' in fragment()"},
    {BODY("COLOR = texture(SCREEN_TEXTURE, UV);"), "hint_screen_texture"},
    {CANVAS "uniform vec4 a : hint_color;", "write source_color"},
    {SPATIAL "render_mode depth_draw_alpha_prepass;", "write depth_prepass_alpha"},
    {SPATIAL "render_mode unshadded;", "the nearest is unshaded"},
    {CANVAS "render_mode blend_add, blend_mix;", "has blend_add already"},
    {CANVAS "const float PI = 3.0;", "built into Godot 4"},
    {CANVAS "float sin(int a, int b) { return 1.0; }", "built into Godot 4"},
    {CANVAS "uniform float a; void f() { float a; }", "declared already"},
    {CANVAS "float a = 1.0;", "a const, a uniform or a varying"},
    {CANVAS "uniform float a = PI / 2.0;", "plain numbers"},
    {CANVAS "uniform vec2 a : hint_range(0, 1);", "only for a float or an int"},
    {CANVAS "uniform sampler2D a : hint_depth_texture;", "only for spatial"},
    {CANVAS "float f(float a) { return f(a); }", "calls itself"},
    {CANVAS "float f() {}", "has no 'return'"},
    {CANVAS "vec2 f() { return UV; }", "as an argument"},
    {CANVAS "void f(out float a) {} void g() { f(1.0); }", "only a variable"},
    {CANVAS "void f(float a, int b) {} void f(int a, float b) {} void g() { f(1, 1); }",
     "more than one"},
    {CANVAS "void f() { discard; } void vertex() { f(); }", "vertex() cannot use 'discard'"},
    {CANVAS "varying float a; void vertex() { a = 1.0; } void fragment() { a = 1.0; }",
     "cannot both"},
    {CANVAS "varying int a; void vertex() { a = 1; }", "varying flat"},
    {CANVAS "uniform sampler2D a; void f(sampler2D s) {} void fragment() { f(a); f(TEXTURE); }",
     "same hints"},
    {CANVAS "struct A { float size; }; void f() { A a; a.sise = 1.0; }", "nearest is 'size'"},
    {CANVAS "#if A\n#endif", "use defined()"},
    {CANVAS "#if 1", "no #endif"},
    {CANVAS "#define A A\nvoid A() {}\n", "leads back to itself"},
    {CANVAS "const float é = 1.0;", "only a comment may hold"},
    {"uniform float a;", "shader_type"},
};

TEST(what_godot_refuses_is_refused_with_the_reason) {
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        ck_assert_int_eq(refusal(refused[i][0], refused[i][1]).code, ERR_BAD_SHADER);
}

static bool holds(const char *condition) {
    char source[256] = "";
    snprintf(source, sizeof source, SPATIAL "#define A 3\n#if %s\nuniform int held;\n#endif",
             condition);
    struct program program = compiled(source);
    ck_assert_msg(program.warnings.count == 0, "%s: %s", condition, program.warnings.text[0]);
    bool held = program.uniform_count == 1;
    program_release(&program);
    return held;
}

/* Each as Godot 4.6.3 takes it. */
TEST(conditions_are_gdscript_expressions) {
    static const char *const truths[] = {"6 & 2 == 2",
                                         "!0 == 2",
                                         "not 1 == 2",
                                         "-2 ** 2 == -4",
                                         "2 ** 3 ** 2 == 64",
                                         "3 / 2 == 1",
                                         "3.0 / 2 == 1.5",
                                         "4.0 / 8.0",
                                         "-7 % 3 == -1",
                                         "1 << 33 > 5",
                                         "5000000000 > 4000000000",
                                         "0b101 == 5",
                                         "1_000 == 1000",
                                         "010 == 10",
                                         "PI > 3",
                                         "\"a\" != \"b\"",
                                         "1 --1 == 2",
                                         "max(A,1) == 3",
                                         "max(1,2,5) == 5",
                                         "mini(1.7,2) == 1",
                                         "maxf(1,2)/4",
                                         "clamp(5,0,3) == 3",
                                         "floor(3) / 2 == 1",
                                         "pow(2,3)/16",
                                         "int(2.7) == 2",
                                         "posmod(-1,3) == 2",
                                         "wrapi(7,0,5) == 2",
                                         "snapped(7,5) == 5",
                                         "!defined(B) && A == 3"};
    static const char *const falsehoods[] = {"4 | 1 == 1", "!1 + 1", "max(1,2)/4",
                                             "NAN == NAN", "\"\"",   "0.1 + 0.2 == 0.3"};
    for (size_t i = 0; i < COUNT_OF(truths); i++)
        ck_assert_msg(holds(truths[i]), "%s", truths[i]);
    for (size_t i = 0; i < COUNT_OF(falsehoods); i++)
        ck_assert_msg(!holds(falsehoods[i]), "%s", falsehoods[i]);
    refusal(CANVAS "#if 0 && 1 / 0\n#endif", "has no result");
    refusal(CANVAS "#if mod(5, 3)\n#endif", "nor one of the functions");
    refusal(CANVAS "#if abs(1, 2)\n#endif", "takes 1 arguments");
}

#define SWITCH(cases) BODY("switch (int(UV.x)) { " cases " } COLOR.r = 1.0;")
#define SUB CANVAS "#define S(a, b) (a-b)\nconst float a = 1.0, b = 2.0;\n"

/* With no `words`, expects no warning. */
static void expect_warning(const char *source, const char *words) {
    struct program program = compiled(source);
    const char *warning = program.warnings.text[0];
    ck_assert_msg(words ? strstr(warning, words) != NULL : !*warning, "%.200s: \"%s\"", source,
                  warning);
    program_release(&program);
}

/* Godot 4.6.3 refuses or misdraws each that has words beside it, and draws the others. */
TEST(what_godot_refuses_or_gets_wrong_is_drawn_with_a_warning) {
    static const char *const rows[][2] = {
        {CANVAS "#define H() 0.5", "main.gdshader:2: Godot will refuse this: define and use 'H'"},
        {CANVAS "#define S(x y) x", "put a comma"},
        {CANVAS "#define S(x) x##", "both sides"},
        {CANVAS "#define S(x) x\nconst float S = 1.0;", "lacks its arguments"},
        {CANVAS "#define S(x) 1 x\nconst int a = S();", "is empty"},
        {CANVAS "# define A", "with no space"},
        {CANVAS "#define A 1 \\\r\n + 1", "plain LF"},
        {CANVAS "#undef CURRENT_RENDERER", "shader's own"},
        {CANVAS "#if 0\n#else\n#elif 1\n#endif", "after #else"},
        {CANVAS "#if true == 1\n#endif", "does not take these types"},
        {CANVAS "#if defined(A) != defined(B)\n#endif", "with && or ||"},
        {CANVAS "#if 1 2\n#endif", "ends before '2'"},
        {SUB "const float c = S(b, a);", "Godot will differ: it replaces 'b'"},
        {SUB "const float c = S(a,\nb);", "on one line"},
        {SUB "const float c = S(a, -a);", "brackets round 'b'"},
        {SUB "const float c = S(a, b) + S(b, b) + S(0.1, a);"},
        {CANVAS "#define N 5\n#define S(x) 0.##x\nconst float a = S(N);"},
        {CANVAS "uniform sampler2D t[2] : hint_default_black;", "an array cannot have"},
        {CANVAS "uniform sampler2D t[2] : source_color, filter_nearest;"},
        {CANVAS "instance uniform float t : instance_index(20);", "from 0 to 15"},
        {CANVAS "float f(float q) { return q; } uniform float q;", "reads the uniform 'q'"},
        {CANVAS "float f(float q) { return q; } uniform sampler2D q;"},
        {BODY("vec2 v = UV.x > 0.5 ? UV : -vec2(0.4);"), "drops this minus"},
        {BODY("float v = UV.x > 0.5 ? -(-0.4) : 0.0;"), "drops this minus"},
        {BODY("vec2 v = UV.x > 0.5 ? (-vec2(0.4)) : -vec2(0.4) * 0.5;")},
        {SWITCH("default: COLOR.g = 0.0;"), "last case with 'break'"},
        {SWITCH("case 0: break; COLOR.g = 0.0; break;"), "nothing may follow"},
        {SWITCH("case 0: if (UV.y > 0.5) { break; } COLOR.g = 0.0; break;"), "in braces"},
        {SWITCH("case 1 + 1: break;"), "one number or constant"},
        {SWITCH("case 0: case 1: { break; } case 2: if (UV.y > 0.5) break; break; default: { "
                "break; }")},
        {SPATIAL "void fragment() { DEPTH = 1.0; }", "depth prepass"},
        {SPATIAL "void vertex() { if (UV.x > 0.5) POSITION = vec4(1.0); }",
         "in some branches only"},
        {SPATIAL "void fragment() { if (UV.x > 0.5) DEPTH = 1.0; else discard; }"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_warning(rows[i][0], rows[i][1]);
}

TEST(only_loops_that_may_run_long_are_watched) {
    static const struct {
        const char *source;
        bool is_watched;
    } rows[] = {
        {BODY("for (int i = 0; i < 200; i++) for (float j = 8.0; j >= 0.0; j -= 0.5) {}"), false},
        {BODY("int n = 9; for (int i = 0, j = 0; UV.x < 2.0 && i < n; j++, i += 2) {}"), false},
        {CANVAS "void unused() { while (true) {} }", false},
        {BODY("for (int i = 0; i < 300; i++) for (int j = 0; j < 300; j++) {}"), true},
        {BODY("for (int i = 0; i < 9; i++) { i--; }"), true},
        {BODY("for (int i = 0; i < 9; i--) {}"), true},
        {BODY("for (uint i = 5u; i >= 0u; i--) {}"), true},
        {BODY("for (float x = 1e8; x < 1e8 + 64.0; x++) {}"), true},
        {CANVAS "void f() { for (int i = 0; i < 300; i++) {} }"
                "void vertex() { for (int i = 0; i < 300; i++) f(); }",
         true},
        {SPATIAL "void light() { for (int i = 0; i < 2000; i++) {} }", true},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct program program = compiled(rows[i].source);
        bool has_watch = strstr(program.vertex_source, "loop_check") ||
                         strstr(program.fragment_source, "loop_check");
        ck_assert_msg(has_watch == rows[i].is_watched && has_watch == (program.loop_count > 0),
                      "%s", rows[i].source);
        program_release(&program);
    }
}

TEST(other_shader_types_are_refused_by_name) {
    refusal("shader_type particles;", "particles shaders");
    refusal("shader_type fog;", "fog shaders");
}

TEST(errors_point_at_the_users_own_text) {
    static const struct {
        const char *source, *quote;
        int line, column;
    } rows[] = {
        {CANVAS "/* é */\tconst int a = b;\r\n",
         "\n/* é */ const int a = b;\n                      ^", 2, 23},
        {CANVAS "#define BAD nothing\nconst int a = BAD;", "= BAD;\n              ^", 3, 15},
        {CANVAS "const int a = 1\nconst int b = 2;", "a = 1\n               ^", 2, 16},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct error err = refusal(rows[i].source, rows[i].quote);
        ck_assert_str_eq(err.file, "res://fx/main.gdshader");
        ck_assert_int_eq(err.line, rows[i].line);
        ck_assert_int_eq(err.column, rows[i].column);
    }
}

TEST(includes_are_found_beside_the_file_then_as_written_then_by_name) {
    const struct gdshader_file files[] = {
        {"res://fx/a.inc", test_bytes("uniform float beside;")},
        {"res://lib/a.inc", test_bytes("uniform float library;")},
        {"elsewhere/b.inc", test_bytes("uniform float named;")},
        {"res://lib/loop.inc", test_bytes("#include \"../lib/loop.inc\"")},
    };
    static const char *const rows[][2] = {
        {CANVAS "#include \"a.inc\"\n#include \"./a.inc\"", "beside"},
        {CANVAS "#include \"../lib/a.inc\"", "library"},
        {CANVAS "#include \"lib/a.inc\"", "library"},
        {CANVAS "#include \"res://moved/b.inc\"", "named"},
    };
    static const char *const failures[][2] = {
        {CANVAS "#include \"moved/a.inc\"", "could be"},
        {CANVAS "#include \"c.inc\"", "not among the job's includes"},
        {CANVAS "#include \"loop.inc\"", "includes itself"},
    };
    struct program program;
    struct error err = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        expect_ok(compile_with(rows[i][0], files, COUNT_OF(files), &program, &err));
        ck_assert_str_eq(program.uniforms[0].name, rows[i][1]);
        program_release(&program);
    }
    for (size_t i = 0; i < COUNT_OF(failures); i++)
        expect_error(compile_with(failures[i][0], files, COUNT_OF(files), &program, &err),
                     ERR_BAD_SHADER, failures[i][1]);
}

TEST(uniforms_are_described) {
    struct program program =
        compiled(SPATIAL "group_uniforms Look.Edge;\n/** How far\n * it goes. */\n"
                         "uniform float reach : hint_range(0, 2, 0.5) = 1;\n"
                         "instance uniform int kind : hint_enum(\"A\", \"B:5\", \"C\");\n"
                         "uniform sampler2D map : source_color, filter_nearest;\n"
                         "#ifdef OFF\nuniform highp float[SIZE] hidden;\n#endif");
    const struct uniform *reach = &program.uniforms[0], *kind = &program.uniforms[1];
    ck_assert_str_eq(reach->group, "Look.Edge");
    ck_assert_str_eq(reach->description, "How far it goes.");
    ck_assert(reach->defaults[0] == 1 && reach->range[1] == 2 && reach->range[2] == 0.5);
    ck_assert_str_eq(kind->scope, "instance");
    ck_assert_str_eq(kind->enum_names[1], "B");
    ck_assert(kind->enum_values[0] == 0 && kind->enum_values[2] == 6);
    ck_assert(program.samplers[0].to_linear && program.samplers[0].filter == FILTER_NEAREST);
    ck_assert_str_eq(program.inactive_uniforms[0], "hidden");
    ck_assert_ptr_null(program.inactive_uniforms[1]);
    program_release(&program);
}

TEST(state_follows_what_the_shader_does) {
    static const struct {
        const char *source;
        enum blend_mode blend;
        bool moves_vertices;
    } rows[] = {
        {SPATIAL "varying vec3 v; void vertex() { v = VERTEX; UV *= 2.0; }", BLEND_DISABLED, false},
        {SPATIAL "void f(inout vec3 v) {} void vertex() { f(VERTEX); }", BLEND_DISABLED, true},
        {SPATIAL "void vertex() { MODELVIEW_MATRIX[3].x = 1.0; }", BLEND_DISABLED, true},
        {SPATIAL "void fragment() { ALPHA = 1.0; }", BLEND_MIX, false},
        {SPATIAL "void fragment() { ALPHA = 1.0; ALPHA_SCISSOR_THRESHOLD = 0.5; }", BLEND_DISABLED,
         false},
        {BODY("VERTEX.x = 1.0;"), BLEND_MIX, false},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct program program = compiled(rows[i].source);
        ck_assert_msg(program.state.blend == rows[i].blend &&
                          program.state.moves_vertices == rows[i].moves_vertices,
                      "%s", rows[i].source);
        program_release(&program);
    }
}

TEST(fragments_are_spared_what_they_do_not_need) {
    struct program program =
        compiled(SPATIAL "render_mode unshaded; uniform float speed; float idle() { return 1.0; }"
                         "void fragment() { ALBEDO.r = UV.x * sin(TIME * speed); }"
                         "void light() { DIFFUSE_LIGHT.r = idle(); }");
    ck_assert_ptr_null(strstr(program.fragment_source, "idle"));
    ck_assert_ptr_null(strstr(program.fragment_source, "sin(scene_time"));
    ck_assert_ptr_nonnull(strstr(program.vertex_source, "sin(scene_time * u_speed)"));
    ck_assert_ptr_nonnull(strstr(program.warnings.text[0], "light() is checked but never runs"));
    program_release(&program);
}

TEST(nesting_that_llvmpipe_cannot_follow_is_warned_of) {
    static const char *const rows[][2] = {
        {"if (x > 0.0) ", "nested over 64 deep"},
        {"if (x > 0.0) return x; ", "f() has over 64 returns"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct buffer source = {0};
        buffer_append_text(&source, CANVAS "float f(float x) { ");
        for (int step = 0; step < 70; step++)
            buffer_append_text(&source, rows[i][0]);
        buffer_append_text(&source, "return x; } void fragment() { COLOR.r = f(UV.x); }");
        struct program program = compiled(buffer_text(&source));
        ck_assert_ptr_nonnull(strstr(program.warnings.text[0], rows[i][1]));
        program_release(&program);
        buffer_release(&source);
    }
}

/* Each %d in `middle` stands for the step's number and then, twice, the one before. */
static void expect_over_limit(const char *start, const char *middle, int steps, const char *end,
                              const char *words) {
    struct buffer source = {0};
    buffer_append_text(&source, start);
    for (int i = 1; i <= steps; i++)
        buffer_printf(&source, middle, i, i - 1, i - 1);
    buffer_printf(&source, end, steps);
    ck_assert_int_eq(refusal(buffer_text(&source), words).code, ERR_LIMIT);
    buffer_release(&source);
}

TEST(sources_that_would_exhaust_the_compiler_or_the_driver_are_refused) {
    expect_over_limit(CANVAS "const int a = ", "(", 5000, "", "nested more than 256");
    expect_over_limit(CANVAS "const int a = ", "~", 5000, "", "nested more than 256");
    expect_over_limit(CANVAS "void f() ", "{", 5000, "", "nested more than 256");
    expect_over_limit(CANVAS "#if ", "!", 5000, "", "nested more than 256");
    expect_over_limit(CANVAS "const int a = 1", " + 1", 5000, ";", "more than 1024 operations");
    expect_over_limit(CANVAS "void f() {", "if (true) {} else ", 5000, "", "times 'else'");
    expect_over_limit(CANVAS "struct S0 { int a; };", "struct S%d { S%d a, b; };", 40, "",
                      "holds more than");
    expect_over_limit(CANVAS "#define M0 a_rather_long_name_to_fill_up_with\n",
                      "#define M%d M%d M%d\n", 60, "M%d", "longer than");
    expect_over_limit(CANVAS "void f0() { 1; }", "void f%d() { f%d(); f%d(); }", 80,
                      "void fragment() { f%d(); }", "in the place of its calls");
    expect_over_limit(CANVAS,
                      "// %d..............................................................\n",
                      20000, "", "longer than");
    expect_over_limit(CANVAS "void f(int i) { mat4 a[4096]; a[i]; }", "", 0, "",
                      "at most 65535 numbers");
    expect_over_limit(CANVAS "void f(float a[32769], int i) { a[i]; }", "", 0, "",
                      "more than 32768 elements");
    expect_over_limit(CANVAS "void f(vec4 a[1025], int i) { a[i].x = 1.0; }", "", 0, "",
                      "no initial value");
    expect_over_limit(CANVAS "void f0() {}", "uniform mat4 u%1$d; void f%1$d() { f%2$d(); u%1$d; }",
                      769, "void fragment() { f%d(); }", "more than 12288 numbers in uniforms");
}

TEST(what_the_driver_compiles_slowly_is_accepted_with_a_warning) {
    static const char *const rows[][2] = {
        {CANVAS "void f(float a[4097], int i) { a[i]; }", "4096 elements"},
        {CANVAS "void f(float a[4096], int i) { a[i]; }"},
        {CANVAS "void f(float a[4097]) { a[7] = 1.0; }"},
        {CANVAS "void f(inout vec4 a[257], int i) { a[i].x = 1.0; }", "1024 numbers in an array"},
        {CANVAS "void f(int i) { float a[65535]; a[i] = 1.0; }"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_warning(rows[i][0], rows[i][1]);

    struct buffer source = {0};
    buffer_append_text(&source, CANVAS "void f0() {}");
    for (int i = 1; i <= 65; i++)
        buffer_printf(&source, "uniform mat4 u%1$d; void f%1$d() { f%2$d(); u%1$d; }", i, i - 1);
    buffer_append_text(&source, "void fragment() { f65(); }");
    expect_warning(buffer_text(&source), "1024 numbers in uniforms");
    buffer_release(&source);
}

TEST(any_prefix_or_mutation_compiles_or_is_refused_at_a_place) {
    uint64_t seed = 3;
    for (size_t i = 0; i < COUNT_OF(accepted); i++) {
        for (int round = 0; round < 40; round++) {
            char source[256] = "";
            size_t length = (size_t)snprintf(source, sizeof source, "%s", accepted[i]);
            size_t at = test_random(&seed) % length;
            source[at] = round % 4 ? source[test_random(&seed) % length] : '\0';
            struct program program;
            struct error err = {0};
            ck_assert_msg(compile_with(source, NULL, 0, &program, &err) ||
                              (err.code == ERR_BAD_SHADER && err.line > 0 && err.column > 0),
                          "%s", source);
            program_release(&program);
        }
    }
}
