"""What leaves the playground: downloads, the copied command, and templates."""
import io
import json
import zipfile

from PIL import Image
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from builds import plain_build_only
from playground import REMOTE_HOST, address, signature
from service import pixels, png_file, running, wait_until

pytestmark = plain_build_only

AWKWARD_TEXTS = ["@notes.txt", "<main.js;type=text/html", " (O'Neil) \"$(touch x)\" `id` ",
                 "=José $HOME \\ !! *\n<b>&amp;"]


def test_curl_gives_the_same_file_in_each_format(page):
    page.open(signature()).settled()
    kinds = {"gif": "GIF", "webp": "WEBP", "apng": "PNG", "png": "PNG", "jpeg": "JPEG"}
    for name, kind in kinds.items():
        image = Image.open(io.BytesIO(page.same_by_curl(name)))
        assert image.format == kind
        assert getattr(image, "is_animated", False) == (name not in ("png", "jpeg"))
    assert page.same_by_curl("mp4")[4:8] == b"ftyp"
    assert b"webm" in page.same_by_curl("webm")[:64]


def test_awkward_text_stays_text_in_zsh_too(page, daemon):
    page.open(signature())
    for shell, text in zip(["sh", "bash", "zsh", "zsh"], AWKWARD_TEXTS):
        page.type("textures.main.text", text)
        job = {"effect": "signature", "textures": {"main": {"text": text}}, "width": 96}
        assert (pixels(page.same_by_curl("png", shell)) == daemon.render(job).frame()).all(), text
    assert "<b>&amp;" in page.text("#command")


def test_the_copied_command_does_not_wait_for_the_preview(page):
    page.open(signature()).settled()
    page.run("window.fetch = () => new Promise(() => {})")
    page.drop(page.file("photo.png", png_file([[0]])))
    command = page.copied()
    assert "scan=@photo.png" in command and "Ada" not in command
    assert page.all("#preview[aria-busy=true]")


def test_copying_works_on_plain_http(page, daemon):
    page.url = daemon.url.replace("127.0.0.1", REMOTE_HOST)
    page.open(signature("Plain"))
    assert not page.run("return isSecureContext")
    page.click("#copy")
    assert page.status() == "Copied."
    command = page.text("#command")
    page.control("textures.main.text").send_keys(Keys.CONTROL, "av")
    assert page.control("textures.main.text").get_property("value") == command


def test_a_double_click_downloads_one_file(page):
    page.open(signature()).settled()
    page.run("const real = URL.createObjectURL; window.saves = 0;"
             "URL.createObjectURL = (file) => (saves++, real(file));")
    ActionChains(page.driver, duration=0).double_click(page.find("#download")).perform()
    assert page.saved("signature.gif").startswith(b"GIF")
    assert page.text("#status").startswith("Saved") and not page.all("#cancel")
    assert page.run("return saves") == 1


def test_a_png_is_the_finished_name_or_the_frame_that_was_chosen(page, daemon):
    frames = daemon.render({"effect": "signature", "textures": {"main": {"text": "Ada"}},
                            "width": 96, "duration": 400, "fps": 0.01}).frames()
    page.open(signature(duration=400, fps=0.01)).settled()
    page.find("#scrub").send_keys(Keys.HOME, Keys.RIGHT)
    page.click("#play")
    assert (pixels(page.download("png")[1]) == frames[-1]).all()
    assert (page.picture()[..., 3] == frames[-1][..., 3]).all()
    page.find("#scrub").send_keys(Keys.LEFT)
    assert (pixels(page.same_by_curl("png")) == frames[-2]).all()


def test_a_card_is_laid_out_by_dragging_and_saved_as_a_template(page, tmp_path):
    page.open(address("card", {"width": 300, "height": 200, "fps": 2, "duration": "auto"}))
    assert page.settled() == "Add a layer."
    page.drop(page.file("my photo.png", png_file([[[250, 240, 200]]])))
    page.press("Text")
    page.type("layers.0.textures.main.text", "Ada")
    page.type("layers.0.$parameter", "who")
    page.type("$name", "thanks")
    page.settled()
    assert "box=[30,20,150,50]" in page.text("#command")
    page.drag_by("#boxes .box", 100, 70)
    page.drag_by("#boxes .se", -30, 40)
    page.find("#boxes .box").send_keys(Keys.LEFT)
    assert "box=[129,90,120,90]" in page.text("#command")
    inked = (page.picture()[..., 0] < 200).nonzero()
    assert 90 <= inked[0].min() and inked[0].max() < 180 and 129 <= inked[1].min()

    page.press("Save as a template")
    zipfile.ZipFile(io.BytesIO(page.saved("thanks.zip"))).extractall(tmp_path / "library")
    template = json.loads((tmp_path / "library/templates/thanks.json").read_text())
    assert template["layers"][0]["box"] == [129, 90, 120, 90]
    page.type("layers.0.textures.main.text", "Grace & co")
    card = page.download("png")[1]
    with running("--workers", 1, "--library", tmp_path / "library") as serving:
        url = page.text("#template-url").removeprefix(page.url)
        assert url == "/v1/templates/thanks.png?who=Grace+%26+co"
        assert (serving.curl(url).frame() == pixels(card)).all()


def test_layers_are_added_from_other_tabs_reordered_and_removed(page):
    page.open(address("card", {"width": 60, "height": 40, "fps": 1, "duration": "auto",
                               "layers.0.effect": "texture",
                               "layers.0.textures.main": {"gradient": ["red", "red"]}}))
    page.settled()
    page.click(".adders option[value=comic]")
    wait_until(lambda: "layers.1.effect=comic" in page.text("#command"))
    assert (page.picture()[..., 0] < 100).any()
    assert not page.all("#orbit")
    page.press("Draw layer 2 earlier")
    assert (page.picture() == [255, 0, 0, 255]).all()
    page.press("Remove layer 2")
    assert "layers.1" not in page.text("#command") and page.colour() == [0, 0, 0, 0]
