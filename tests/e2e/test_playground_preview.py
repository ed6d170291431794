"""The playground's preview and the controls of a look: they follow the job, and never stick."""
import io
import re

from PIL import Image
from selenium.webdriver.common.keys import Keys

from builds import plain_build_only
from playground import canvas_shader, covers, model, shader, signature
from service import pixels, png_file, wait_until

pytestmark = plain_build_only

CONTROLLED = canvas_shader(
    "vec4(lit ? tint : vec3(red + shift.y, float(green), 0.0), 1.0)", """
// END of 'quotes', $HOME, `id`, !! and \\n
uniform float red : hint_range(0, 1, 0.2) = 0.0;
uniform vec3 tint : source_color = vec3(0.0);
uniform int green : hint_enum("None", "Full");
uniform bool lit = false;
uniform vec2 shift;""")
SLOW = """shader_type canvas_item;
void fragment() {
    for (int i = 0; i < 60000; i++) { COLOR = sin(COLOR * 1.1 + UV.xyxy); }
}"""
# The page's next call gets this reply in place of the daemon's.
REPLY_ONCE = """const real = fetch;
window.fetch = (url, {signal}) => { window.fetch = real; window.replied = true; return %s; };"""
HANG = "new Promise((_, fail) => signal.addEventListener('abort', () => fail(signal.reason)))"


def labelled(page, label):
    return page.find(f"[aria-label='{label}']")


def set_colour(page, label, value):
    page.run("arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
             labelled(page, label), value)


def test_it_plays_and_scrubs_the_daemons_frames(page, daemon):
    frames = daemon.render({"effect": "signature", "textures": {"main": {"text": "Ada"}},
                            "duration": "auto", "width": 96, "fps": 4}).frames()
    page.open(signature(**{"output.hold": 500}))
    assert (page.picture()[..., 3] == frames[-1][..., 3]).all()
    page.find("#scrub").send_keys(Keys.HOME, Keys.RIGHT * 2)
    assert (page.picture()[..., 3] == frames[2][..., 3]).all()
    page.click("#play")
    last = f"{len(frames)} / {len(frames)}"
    wait_until(lambda: page.text("#position") == last)
    page.click("#export summary")
    assert page.text("#position") == last
    page.type("output.hold", "0")
    wait_until(lambda: page.text("#position") != last)


def test_uniforms_get_controls_that_outlast_an_edit(page):
    page.open(shader(CONTROLLED))
    labelled(page, "Red").send_keys(Keys.RIGHT)
    page.pick("uniforms.green", "Full")
    labelled(page, "Shift y").send_keys(".4")
    assert page.colour() == [153, 255, 0, 255]
    page.press("Reset Red")
    assert page.colour() == [102, 255, 0, 255]
    labelled(page, "Lit").click()
    set_colour(page, "Tint", "#102030")
    assert page.colour() == [16, 32, 48, 255]
    page.type("shader", CONTROLLED.replace("uniform bool lit", "const bool lit"))
    page.same_by_curl("zip", shell="zsh")
    assert page.colour() == [102, 255, 0, 255]
    page.type("shader", CONTROLLED)
    assert page.colour() == [16, 32, 48, 255]


def test_an_animated_int_reaches_its_end(page):
    page.open(shader(canvas_shader("vec4(float(n) * 0.2, 0, 0, 1)",
                                   "uniform int n : hint_range(0, 3);"), loop=True))
    labelled(page, "Animate N over its range").click()
    raw = page.download("raw")[1]
    assert list(raw[::16 * 16 * 4]) == [0, 0, 51, 51, 102, 102, 153, 153]


def test_a_colour_above_one_stays_there(page):
    page.open(shader(canvas_shader("vec4(glow.rgb / 5.0, 1.0)",
                                   "uniform vec4 glow : source_color = vec4(4, 2, 1, 1);")))
    labelled(page, "Opacity of Glow").send_keys(Keys.LEFT)
    assert "glow=[4,2,1,0.99]" in page.text("#command")
    assert page.colour() == [204, 102, 51, 255]
    set_colour(page, "Glow", "#00ff00")
    assert page.colour() == [0, 204, 0, 255]


def test_a_shaders_error_is_marked_at_its_place_as_text(page):
    gap, long = "\n" * 50, "é " * 30
    page.open(shader(f"shader_type spatial;{gap}void fragment() {{\n"
                     f"\t/* {long} */ ALBEDO = oops; // <img>{gap}}}"))
    assert re.search(r"line 52: .*oops.*<img>", page.settled(), re.S)
    assert page.text("#problem mark") == "oops" and "^" not in page.text("#problem")
    line, editor = page.place(".wrong"), page.place(".editor")
    assert editor["top"] < line["top"] < editor["bottom"]
    page.press("3D sample")
    assert covers(page.picture()).any() and not page.all(".wrong")


def test_a_slow_shader_does_not_hold_up_its_mend(page):
    page.open(shader(canvas_shader("vec4(0)"), width=1000, duration=0))
    page.settled()
    page.run("const real = fetch; window.renders = 0;"
             "window.fetch = (url, call) => (renders += url.endsWith('render'), real(url, call));")
    page.type("shader", SLOW)
    wait_until(lambda: page.run("return renders"))
    page.type("shader", canvas_shader("vec4(0, 0, 1, 1)"))
    assert page.colour() == [0, 0, 255, 255]


def test_a_request_that_hangs_holds_nothing_up(page):
    page.open(shader(canvas_shader("vec4(0)"))).settled()
    page.run(REPLY_ONCE % HANG)
    page.type("shader", canvas_shader("vec4(1)"))
    wait_until(lambda: page.run("return window.replied"))
    page.run(REPLY_ONCE % HANG)
    page.click("#download")
    page.click("#cancel")
    wait_until(lambda: page.text("#status") == "Cancelled.")
    page.type("shader", canvas_shader("vec4(0, 0, 1, 1)"))
    assert page.colour() == [0, 0, 255, 255] and page.text("#status") == ""


def test_it_recovers_when_a_503_passes(page):
    page.open(shader(canvas_shader("vec4(0)"))).settled()
    page.run(REPLY_ONCE % "Promise.resolve(new Response('', {status: 503}))" + """
        window.said = "";
        const text = document.getElementById("problem-text");
        new MutationObserver(() => (said += text.textContent)).observe(text, {childList: true});""")
    page.type("shader", canvas_shader("vec4(1)"))
    wait_until(lambda: "503" in page.run("return said") and page.settled() == "")
    assert page.colour() == [255] * 4


def test_the_warnings_are_those_of_the_job_on_show(page):
    page.open(shader(canvas_shader("vec4(wind)", "global uniform float wind;"))).settled()
    assert "wind" in page.text("#warnings")
    page.type("uniforms.wind", "1")
    assert page.colour() == [255] * 4 and page.text("#warnings") == ""

    page.open(model("comic", mesh="quad")).settled()
    assert page.text("#warnings") == ""
    page.drag_by("#orbit", 330, 0)
    assert not covers(page.picture()).any() and "blank" in page.text("#warnings")
    page.press("Reset view")
    assert covers(page.picture()).any() and page.text("#warnings") == ""


def test_a_model_orbits_and_a_pinch_zooms(page):
    before = page.open(model(mesh="torus")).picture()
    page.drag_by("#orbit", 0, 100)
    above = page.picture()
    assert (covers(above) != covers(before)).mean() > 0.1
    assert (covers(pixels(page.same_by_curl("png"))) == covers(above)).all()

    box = page.place("#orbit")
    for kind, gap in ("touchStart", 100), ("touchMove", 50), ("touchEnd", 0):
        page.send("Input.dispatchTouchEvent", type=kind, touchPoints=[
            {"id": side + 1, "x": box["x"] + 300 + side * gap, "y": box["y"] + 100}
            for side in (-1, 1) if gap])
    wait_until(lambda: "camera.fill=0.45" in page.text("#command"))
    assert covers(page.picture()).sum() < 0.4 * covers(above).sum()
    page.find("#orbit").send_keys(Keys.HOME)
    assert (page.picture() == before).all()


def test_a_large_texture_is_previewed_at_the_screens_size(page):
    photo = io.BytesIO()
    Image.new("1", (4000, 3000), 1).save(photo, "PNG")
    page.open(shader(canvas_shader("texture(TEXTURE, UV)"), fps=1)).settled()
    page.control("width").send_keys(Keys.BACKSPACE * 2)
    page.drop(page.file("photo.png", photo.getvalue()))
    picture = page.picture()
    assert abs(len(picture) - page.place("#stage")["height"]) <= 1 and picture.min() == 255
    assert page.text("#caption") == "4000 × 3000, previewed smaller"
    assert "width" not in page.text("#command")


def test_a_sheet_is_shown_with_its_grid(page):
    page.open(shader(canvas_shader("texture(TEXTURE, UV)"), **{"output.columns": 3})).settled()
    page.drop(page.file("red.png", png_file([[[255, 0, 0]]])))
    sheet = pixels(page.download("sheet")[1])
    assert "3 across and 3 down" in page.text("#status")
    shown = page.picture()
    assert page.text("#caption") == "3 across, 3 down, each 16 × 16"
    assert (shown[8::16, 8::16] == sheet[8::16, 8::16]).all()
