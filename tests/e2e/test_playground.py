"""The playground, in a real browser against the real daemon: the page, and the work it keeps."""
import json
import re

import numpy as np
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from builds import plain_build_only
from playground import Playground, address, canvas_shader, model, shader, signature
from service import pixels, png_file, running, wait_until

pytestmark = plain_build_only

RED, GREEN = canvas_shader("vec4(1, 0, 0, 1)"), canvas_shader("vec4(0, 1, 0, 1)")


def sign(page, *points, device="mouse"):
    """Through points that are shares of the pad's sides."""
    box = page.place("#pad")
    page.drag(*[(box["x"] + x * box["width"], box["y"] + y * box["height"], *force)
                for x, y, *force in points], device=device)


def strokes(page):
    return json.loads(re.search(r"\[\[\[.*\]\]\]", page.text("#command"))[0])


def address_now(page, having):
    return wait_until(lambda: having in (url := page.driver.current_url) and url[url.index("#"):])


def test_a_newcomer_gets_a_gif_of_their_name_by_keyboard(page, daemon):
    page.open()
    ActionChains(page.driver).send_keys("Jo").perform()
    page.settled()
    for _ in range(40):
        focused = page.driver.switch_to.active_element
        if focused.accessible_name == "Download":
            break
        assert focused.accessible_name
        ActionChains(page.driver, duration=0).send_keys(Keys.TAB).perform()
    ActionChains(page.driver).send_keys(Keys.ENTER).perform()
    assert page.saved("signature.gif") == daemon.render({
        "effect": "signature", "textures": {"main": {"text": "Jo"}}, "duration": "auto",
        "format": "gif", "output": {"hold": 1.5}}).ok().body


def test_work_outlasts_a_reload_and_travels_in_the_address(page):
    page.open(shader(RED))
    page.type("shader", GREEN + "// 1984 & #é")
    shaders_address = address_now(page, "1984")
    page.click("#tabs [value=signature]")
    page.type("width", "96")
    page.click("#ways [value=draw]")
    sign(page, (0.1, 0.2), (0.5, 0.7), (0.8, 0.3))
    page.pick("uniforms.style", "Flat")
    signed, command = page.picture(), page.text("#command")
    assert "style=flat" in command

    page.reload()
    assert (page.picture() == signed).all() and page.text("#command") == command
    signatures_address = address_now(page, "flat")
    assert "Lovelace" not in signatures_address
    page.click("#tabs [value=shader]")
    assert page.colour() == [0, 255, 0, 255]

    assert (page.open(signatures_address).picture() == signed).all()
    assert page.open(shaders_address).control("shader").get_property("value").endswith("1984 & #é")


def test_files_stay_in_this_browser_and_are_asked_for_in_another(page):
    page.open(shader(canvas_shader("texture(TEXTURE, UV)")))
    picture = page.file("blue.png", png_file([[[0, 0, 200]]]))
    page.settled()
    page.drop(picture)
    own = address_now(page, "blue.png")
    assert page.open(own).colour() == [0, 0, 200, 255]

    page.open(own.replace("%22id%22%3A%22", "%22id%22%3A%22other"))
    assert "Drop blue.png" in page.settled() and page.text("#command") == ""
    page.drop(picture)
    assert page.colour() == [0, 0, 200, 255]


def test_back_finds_the_page_as_it_was(page):
    page.open(signature())
    page.type("height", "40")
    page.pick("uniforms.style", "Flat")
    before = page.picture()
    page.click("nav a")
    wait_until(lambda: page.driver.current_url.endswith("openapi.json"))
    page.driver.back()
    assert (page.started().picture() == before).all()
    sides = [page.control(side).get_property("value") for side in ("width", "height")]
    assert sides == ["96", "40"]


def test_undo_brings_back_a_cleared_pad_a_shader_and_all_else(page):
    page.open(signature())
    page.click("#ways [value=draw]")
    sign(page, (0.1, 0.2), (0.8, 0.6))
    drawn = strokes(page)
    page.press("Clear")
    assert "Sign on the pad" in page.settled()
    page.click(".pad + .buttons button")
    assert strokes(page) == drawn
    page.click("#ways [value=type]")
    assert page.control("textures.main.text").get_property("value") == "Ada"

    page.open(shader(RED))
    for button in "3D sample", "Start over":
        page.press(button)
    page.control("shader").send_keys(Keys.CONTROL, "zz")
    assert page.colour() == [255, 0, 0, 255]
    page.press("Redo")
    assert "shader_type spatial" in page.control("shader").get_property("value")


def test_mouse_finger_and_pen_sign(page):
    page.open(signature())
    page.click("#ways [value=draw]")
    for row, device in enumerate(["mouse", "pen", "finger"]):
        sign(page, *[(0.1 + 0.2 * i, 0.1 + 0.25 * row + 0.1 * (i % 2), 0.3 + 0.1 * i)
                     for i in range(4)], device=device)
    mouse, pen, finger = wait_until(lambda: len(strokes(page)) == 3 and strokes(page))
    assert [point[2] for point in pen] == [0.3, 0.4, 0.5, 0.6]
    assert [point[0] for point in mouse] == [point[0] for point in finger]
    assert pixels(page.same_by_curl("png"))[..., 3].any()


def test_the_pad_shows_all_that_is_drawn_in_the_inks_colour(page):
    page.open(signature(**{"uniforms.signature_color": "darkred"}))
    page.click("#ways [value=draw]")
    sign(page, (0.5, 0.2), (1.5, 0.2), (1.5, 0.8), (0.5, 0.8))
    assert [[point[:2] for point in stroke] for stroke in strokes(page)] == [
        [[450, 90], [900, 90]], [[900, 360], [450, 360]]]
    assert page.run("return [...pad.getContext('2d').getImageData(700, 90, 1, 1).data]") == [
        139, 0, 0, 255]


def test_an_error_names_its_control_on_the_screen(page):
    page.open(signature())
    page.type("textures.main.pen_width", "9999")
    assert page.settled().startswith("“Pen width” is ")
    assert page.text(".invalid") == "Pen width"
    page.press("Undo")
    assert page.settled() == "" and not page.all(".invalid")
    page.click("#export summary")
    page.type("output.matte", "zz")
    page.click("#download")
    assert page.status().startswith('“Colour behind” is "zz"') and page.all(".invalid")
    page.type("output.matte", "red")
    assert page.text("#status") == "" and not page.all(".invalid")

    page.open(address("card", {"layers.0.effect": "signature", "layers.0.textures.main.text": "A",
                               "layers.0.start": -1, "time": "x"}))
    assert page.settled().startswith("“time” is ")
    page.press("Remove time")
    assert page.settled().startswith("“Starts at, seconds” of layer 1 is ")
    assert page.find(".invalid").is_displayed()


def test_an_odd_address_is_shown_as_text_and_can_be_mended(page):
    page.open(address("card", {"layers.0.box": "<b>", "layers.7.effect": None, "__proto__": {},
                               "a=@/etc/hostname;": "x", "format": "$(id)", "range": "no"}))
    assert page.settled()
    assert "=@" not in page.text("#command") and "-o card.gif" in page.text("#command")
    page.press("Start over")
    assert "Ada" in page.text(".layer summary")


def test_tabs_keep_their_own_mesh_camera_and_options(page):
    page.open(model("comic", mesh="torus", **{"camera.orbit": [80, 5], "output.hold": 7}))
    page.click("#formats [value=gif]")
    page.click("#tabs [value=model]")
    assert not re.search("torus|orbit", page.text("#command"))
    page.click("#tabs [value=comic]")
    assert re.search(r"torus.*orbit=\[80,5\].*hold=7", page.text("#command"), re.S)


def test_the_key_is_asked_for_once_and_kept_out_of_the_command(page, tmp_path):
    with running("--workers", 1, "--api-key-file", page.file("key", "s3cret")) as guarded:
        page = Playground(page.driver, guarded.url, tmp_path).open(signature())
        page.find("dialog[open] #key").send_keys(Keys.ESCAPE)
        assert "API key" in page.settled()
        for letter in "mo":
            page.control("textures.main.text").send_keys(letter)
            assert "API key" in page.settled() and not page.all("dialog[open]")
        assert "mo" in page.control("textures.main.text").get_property("value")

        page.click("#retry")
        for key, note in [("wrong", "stays in this tab"), ("s3cret", "refused")]:
            wait_until(lambda: note in page.text("dialog[open] #key-note"))
            page.find("#key").send_keys(key, Keys.ENTER)
        assert page.settled() == ""
        page.same_by_curl("png", env={"INKSHADE_KEY": "s3cret"})
        assert "s3cret" not in page.text("#command") + page.driver.current_url
    page.type("textures.main.text", "Gone")
    assert "connection broke" in page.settled()
    assert all("ERR_CONNECTION" in fault for fault in page.faults())


def test_it_fits_a_phone_either_way_up(page):
    page.open(signature())
    page.click("#ways [value=draw]")
    page.emulate(size=(740, 340))
    page.run("pad.scrollIntoView({block: 'center'})")
    pad, preview = page.place("#pad"), page.place("#preview")
    assert 0 <= pad["top"] and pad["bottom"] <= 340 and pad["right"] < preview["left"]

    page.emulate(size=(340, 700))
    for tab in "signature", "comic", "model", "shader", "card":
        page.run("arguments[0].click()", page.find(f"#tabs [value={tab}]"))
        page.type("width", "32")
        page.type("fps", "2")
        assert page.settled() == "" or tab == "signature"
        assert page.run("return document.body.scrollWidth <= document.body.clientWidth"), tab


def test_unselected_tabs_are_legible_in_both_themes(page):
    def luminance(selector, name):
        rgb = np.array(re.findall(r"\d+", page.find(selector).value_of_css_property(name))[:3],
                       float) / 255
        return np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4) @ [
            0.2126, 0.7152, 0.0722] + 0.05

    page.open(signature())
    for scheme in "light", "dark":
        page.emulate(scheme=scheme)
        for group in "#tabs", "#ways", "#formats":
            text = luminance(f"{group} label:not(:has(:checked))", "color")
            ground = luminance(group, "background-color")
            assert (text / ground if scheme == "dark" else ground / text) > 4.5


def test_its_policy_lets_nothing_else_load_or_run(daemon):
    [policy] = daemon.curl("/").ok().headers["content-security-policy"]
    assert policy.startswith("default-src 'none';")
    sources = {word for rule in policy.split(";") for word in rule.split()[1:]}
    assert sources == {"'none'", "'self'", "'script'"}
