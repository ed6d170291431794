"""Godot shaders through the daemon.

godot/shader-NAME/ holds the frames that Godot 4.6.3 (Forward+) drew for godot/shader-NAME.json.
"""
import pytest

from service import ROOT, load_job, pixels, share_differing

GODOT = ROOT / "tests/e2e/godot"
CANVAS = "shader_type canvas_item;\n"


def color_of(daemon, source, **job):
    return daemon.render({"shader": CANVAS + source, "width": 4, "height": 4} | job).frame()[2, 2]


@pytest.mark.parametrize("path", sorted(GODOT.glob("shader-*.json")), ids=lambda path: path.stem)
def test_shader_gives_godots_pixels(daemon, path):
    expected = sorted(path.with_suffix("").glob("frame_*.png"))
    for ours, godots in zip(daemon.render(load_job(path)).frames(), expected, strict=True):
        assert share_differing(ours, pixels(godots), 4) <= 0.005


def test_what_a_shader_leaves_undefined_is_zero_and_indices_are_clamped(daemon):
    source = """
        struct Pair { float items[2]; };
        uniform int far = 1000;
        void skip(out float value) {}
        float fall_off(bool early) { if (early) { return 1.0; } }
        void fragment() {
            Pair pair;
            float given = 1.0, steps[] = {0.2, 0.4, 0.6};
            skip(given);
            COLOR = vec4(pair.items[far] + given + fall_off(far < 0), steps[far], steps[-far], 1);
        }"""
    assert list(color_of(daemon, source)) == [0, 153, 51, 255]


def test_a_long_array_is_zero_each_time_that_it_is_declared(daemon):
    source = """
        uniform int last = 998;
        void fragment() {
            float sum = 0.0;
            for (int round = 0; round < 3; round++) {
                vec2 cells[999];
                cells[last].y += 0.1;
                cells[last - 998].x += 0.1;
                sum += cells[last].y + cells[last - 998].x + cells[last / 2].x;
            }
            COLOR = vec4(sum, 0, 0, 1);
        }"""
    assert list(color_of(daemon, source)) == [153, 0, 0, 255]


def test_a_division_by_zero_gives_what_it_does_on_a_gpu(daemon):
    source = """
        float edge(float at, float blur, float x) { return smoothstep(at, at + blur, x); }
        void fragment() {
            float none = 0.0;
            COLOR = vec4(UV.x / none, edge(0.1, none, UV.x), edge(0.9, none, UV.x), 1);
        }"""
    assert list(color_of(daemon, source)) == [255, 255, 0, 255]


def test_a_long_chain_of_else_if_takes_the_first_branch_that_holds(daemon):
    chain = "".join(f"if (FRAGCOORD.x < {i + 1}.0) COLOR.r = {i}.0 / 255.0; else "
                    for i in range(99))
    source = CANVAS + "void fragment() { %s COLOR.r = 1.0; }" % chain
    frame = daemon.render({"shader": source, "width": 100, "height": 1}).frame()
    assert list(frame[0, :, 0]) == [*range(99), 255]


def test_a_long_run_of_statements_is_broken_up_and_keeps_its_result(daemon):
    steps = "".join(f"float sum{i + 1} = sum{i} + UV.x;" for i in range(320))
    source = "void fragment() { float sum0 = 0.0; %s COLOR.r = sum320 / 255.0; }" % steps
    assert color_of(daemon, source)[0] == 320 * 2.5 / 4
    glsl = daemon.inspect({"shader": CANVAS + source}).ok().json()["glsl"]["fragment"]
    assert glsl.count("while (") == 2


SHORT_LOOP = "float x = UV.x; for (int k = 0; k < 400; k++) { x += sin(x); }\n"


@pytest.mark.parametrize("kind, function, loop", [
    ("canvas_item", "fragment", "while (true) { x += UV.x; } COLOR.r = x;"),
    ("canvas_item", "fragment", "for (int i = 0; i < 10;) { x += UV.x; } COLOR.r = x;"),
    ("canvas_item", "fragment", "do { x += 1.0; } while (UV.x > 0.5); if (x < 1e6) discard;"),
    ("spatial", "fragment", "for (int i = 0; i < rounds;) { x += 1.0; } ALPHA = fract(x);"),
    ("spatial", "vertex", "for (int i = 0; i < rounds;) { VERTEX.x += x * 1e-9; }"),
    ("spatial", "light", "for (int i = 0; i < rounds;) { DIFFUSE_LIGHT.r += x * 1e-9; }"),
])
def test_an_endless_loop_is_pointed_at(daemon, kind, function, loop):
    problem = daemon.render({
        "shader": f'shader_type {kind}; uniform int rounds = 7;\n#include "loop.gdshaderinc"',
        "includes": {"loop.gdshaderinc": f"void {function}() {{ {SHORT_LOOP}  {loop} }}"},
        "width": 16, "height": 16,
    }).problem()
    assert [problem[key] for key in ("status", "file", "line", "column")] == [
        422, "loop.gdshaderinc", 2, 3]


@pytest.mark.parametrize("loops", [
    "for (int i = 0; i < side; i++) for (int j = 0; j < side; j++)",
    "for (int i = 0; i < side * side; i++)",
])
def test_long_loops_are_right_or_refused_and_a_refusal_ends_with_its_job(daemon, loops):
    source = """
        uniform int side;
        void fragment() {
            int sum = 0;
            %s sum++;
            COLOR.rgb = vec3(float(sum) / 100000.0);
        }""" % loops
    job = {"shader": CANVAS + source, "width": 4, "height": 4, "uniforms": {"side": 300}}
    for _ in range(2):
        reply = daemon.render(job)
        if reply.status == 200:  # Mesa 25 has no limit
            assert abs(int(reply.frame()[2, 2, 0]) - 229.5) < 1
        else:
            assert "65535 rounds" in reply.problem()["detail"]
        assert color_of(daemon, source, uniforms={"side": 200})[0] == 102


def test_more_uniforms_than_fit_in_varyings_all_arrive(daemon):
    names = [f"part{i}" for i in range(51)]
    source = "".join(f"uniform float {name};" for name in names)
    source += "void fragment() { COLOR = vec4(UV.x * 0.0 + %s, 0, 0, 1); }" % " + ".join(names)
    assert color_of(daemon, source, uniforms=dict.fromkeys(names, 4 / 255))[0] == 204


def test_an_error_names_the_include_and_points_at_the_fault(daemon):
    problem = daemon.render({
        "shader": CANVAS + '#include "lib/glow.gdshaderinc"',
        "includes": {"lib/glow.gdshaderinc": "\nfloat glow() { return strenght; }"},
    }).problem()
    assert (problem["code"], problem["file"], problem["line"], problem["column"]) == (
        "bad_shader", "lib/glow.gdshaderinc", 2, 23)
    assert problem["detail"].endswith("float glow() { return strenght; }\n" + " " * 22 + "^")


def test_uniforms_without_effect_or_value_are_warned_of(daemon):
    source = CANVAS + """
        global uniform float wind;
        global uniform float unused;
        #ifdef FANCY
        uniform float sparkle;
        #endif
        void fragment() { COLOR.r = wind; }"""
    job = {"shader": source, "width": 4, "height": 4}
    warnings = daemon.render(job | {"uniforms": {"sparkle": 1}}).warnings()
    assert "sparkle" in warnings and "wind" in warnings and "unused" not in warnings
    assert daemon.render(job | {"uniforms": {"wind": 1}}).warnings() == ""


def test_inspect_gives_uniforms_and_glsl(daemon):
    reply = daemon.inspect(load_job(ROOT / "examples/dissolve.json")).ok().json()
    amount = next(uniform for uniform in reply["uniforms"] if uniform["name"] == "amount")
    assert (amount["type"], amount["default"]) == ("float", 0.5)
    assert reply["glsl"]["fragment"].startswith("#version 300 es")


@pytest.mark.parametrize("texture, words", [
    ({"pen_width": 2.5}, "textures.main has no source"),
    ({"txet": "Ada"}, 'the nearest is "text"'),
])
def test_a_texture_with_no_source_is_told_from_a_mistyped_one(daemon, texture, words):
    job = {"shader": CANVAS, "textures": {"main": texture}}
    assert words in daemon.render(job).problem()["detail"]


@pytest.mark.parametrize("uniforms, color", [
    ({}, [32, 255, 0]), ({"power": 2}, [64, 255, 0]), ({"on": False, "off": True}, [32, 0, 255])])
def test_a_default_that_is_compiled_in_gives_way_to_a_value(daemon, uniforms, color):
    shader = """shader_type canvas_item;
        uniform float power = 3.0; uniform bool on = true; uniform bool off;
        void fragment() { COLOR = vec4(pow(UV.x, power), on ? 1.0 : 0.0, off ? 1.0 : 0.0, 1.0); }"""
    frame = daemon.render({"shader": shader, "uniforms": uniforms, "width": 1, "height": 1}).frame()
    assert frame[0, 0, :3].tolist() == color
