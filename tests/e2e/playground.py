"""The playground in Debian's Chromium, used as a person uses it."""
import base64
import contextlib
import json
import os
import re
import shutil
import subprocess
from urllib.parse import urlencode

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from decoders import CHROMIUM_FLAGS
from service import pixels, wait_until

# A name for the daemon that the browser does not count as local, and so not as secure.
REMOTE_HOST = "playground.test"
# Each page loads with less work.
LEAN_FLAGS = ["--kiosk", "--disable-extensions", "--disk-cache-size=1",
              "--disable-features=RenderDocument,PaintHolding,SpareRendererForSitePerProcess"]
# A page that is opened with ?new starts as in a new tab, which would take longer to open.
NEW_SESSION = """if (location.search === "?new") {
    sessionStorage.clear();
    history.replaceState(null, "", "/" + location.hash);
}"""
SHOWN = "[...document.querySelectorAll(arguments[0])].filter((one) => !one.closest('[hidden]'))"


@contextlib.contextmanager
def chromium(profile):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    for flag in [*CHROMIUM_FLAGS, *as_root, f"--user-data-dir={profile}", "--no-proxy-server",
                 f"--host-resolver-rules=MAP {REMOTE_HOST} 127.0.0.1",
                 "--disable-back-forward-cache", *LEAN_FLAGS]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    options.ignore_local_proxy_environment_variables()
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        driver.set_script_timeout(60)
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": NEW_SESSION})
        yield driver


def address(tab, job):
    """What follows the page's URL, for a job of dotted paths."""
    return f"#{tab}?" + urlencode({path: value if isinstance(value, str) else json.dumps(value)
                                   for path, value in job.items()})


def signature(text="Ada", **more):
    """These three are the addresses of small jobs, which are quick to draw."""
    return address("signature", {"effect": "signature", "textures.main.text": text, "width": 96,
                                 "fps": 4, "duration": "auto", "format": "gif"} | more)


def shader(source, **more):
    return address("shader", {"shader": source, "shader_path": "a.gdshader", "width": 16,
                              "fps": 4, "duration": "auto", "format": "gif"} | more)


def model(tab="model", **more):
    own = {"effect": "comic"} if tab == "comic" else {}
    return address(tab, own | {"mesh": "box", "width": 64, "fps": 4, "duration": "auto",
                               "format": "png"} | more)


def canvas_shader(color, declarations=""):
    return f"shader_type canvas_item;\n{declarations}\nvoid fragment() {{ COLOR = {color}; }}\n"


def covers(picture):
    return picture[..., 3] == 255


class Playground:
    """It opens paused, as for someone who prefers less motion, and saves files in `folder`."""

    def __init__(self, driver, url, folder):
        self.driver, self.url, self.folder = driver, url, folder
        self.emulate()
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        self.send("Browser.grantPermissions", origin=url,
                  permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])

    def emulate(self, size=(1280, 860), scheme="light"):
        self.send("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1],
                  deviceScaleFactor=1, mobile=False)
        self.send("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-reduced-motion", "value": "reduce"},
            {"name": "prefers-color-scheme", "value": scheme}])

    def open(self, fragment=""):
        self.driver.get(f"{self.url}/?new{fragment}")
        return self.started()

    def reload(self):
        self.driver.refresh()
        return self.started()

    def started(self):
        self.find("body[data-tab]")
        return self

    def send(self, method, **parameters):
        return self.driver.execute_cdp_cmd(method, parameters)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, expression, *arguments):
        """Waits in the page, which costs less than asking it again and again."""
        return self.run(f"""return new Promise((resolve) => {{
            const look = (is = {expression}) => (is ? resolve(is) : setTimeout(look, 10));
            look();
        }})""", *arguments)

    def all(self, selector):
        """Those that are not hidden."""
        return self.run(f"return {SHOWN}", selector)

    def find(self, selector):
        return self.until(f"{SHOWN}[0]", selector)

    def text(self, selector):
        return self.run(f"return {SHOWN}.map((one) => one.textContent).join('\\n')", selector)

    def status(self):
        return self.until("document.getElementById('status').textContent")

    def control(self, path):
        """The field that sets a part of the job."""
        own = f"[data-path='{path}']"
        return self.find(f"textarea{own}, {own} :is(input, select, textarea)")

    def click(self, selector):
        self.find(selector).click()

    def press(self, text):
        """The button with that text or label."""
        self.driver.find_element(
            By.XPATH, f"//button[.='{text}' or @aria-label='{text}']").click()

    def type(self, path, text):
        """Replaces what a field holds, at one go."""
        self.control(path).send_keys(Keys.CONTROL, "a")
        self.send("Input.insertText", text=text)

    def pick(self, path, text):
        wait_until(lambda: self.control(path).find_elements(
            By.XPATH, f".//option[.='{text}']"))[0].click()

    def choose(self, picker, *paths):
        self.find(picker + " [type=file]").send_keys("\n".join(map(str, paths)))
        self.taken()

    def drop(self, *paths, text=None):
        """Drops files, or text, on the page's heading."""
        data = {"items": [{"mimeType": "text/plain", "data": text}] if text else [],
                "files": list(map(str, paths)), "dragOperationsMask": 1}
        self.run("scrollTo(0, 0); window.dropped = false;"
                 "addEventListener('drop', () => (window.dropped = true), {once: true})")
        for kind in "dragEnter", "dragOver", "drop":
            self.send("Input.dispatchDragEvent", type=kind, x=40, y=30, data=data)
        self.until("window.dropped")
        self.taken()

    def taken(self):
        self.find("body:not(.reading)")

    def file(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def place(self, selector):
        """Where it is in the window."""
        return self.run("return arguments[0].getBoundingClientRect()", self.find(selector))

    def drag(self, *points, device="mouse"):
        """Through points of the window: x, y, and for a pen its pressure."""
        for step, (x, y, *force) in enumerate([*points, points[-1]]):
            stage = 0 if step == 0 else 2 if step == len(points) else 1
            point = {"x": x, "y": y, "force": force[0] if force else 0.5}
            if device == "finger":
                self.send("Input.dispatchTouchEvent", touchPoints=[point] * (stage < 2),
                          type=["touchStart", "touchMove", "touchEnd"][stage])
            else:
                self.send("Input.dispatchMouseEvent", button="left", buttons=int(stage < 2),
                          type=["mousePressed", "mouseMoved", "mouseReleased"][stage],
                          pointerType=device, **point)

    def drag_by(self, selector, across, down):
        box = self.place(selector)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.drag((x, y), (x + across, y + down))

    def settled(self):
        """Waits for the preview, and gives what it complains of."""
        self.find("#preview[aria-busy=false]")
        return self.text("#problem-text")

    def picture(self):
        assert self.settled() == ""
        self.find("#picture[aria-busy=false]")
        uri = self.run("return document.getElementById('picture').toDataURL()")
        return pixels(base64.b64decode(uri.partition(",")[2]))

    def colour(self):
        return list(self.picture()[0, 0])

    def saved(self, name):
        """The bytes of a download, which is then deleted."""
        path = self.folder / name
        data = wait_until(lambda: path.exists() and path.read_bytes())
        path.unlink()
        return data

    def download(self, file_format):
        """The saved file's name and bytes."""
        self.click(f"#formats [value={file_format}]")
        self.click("#download")
        status = self.status()
        verb, name, *_ = status.replace(",", "").split()
        assert verb == "Saved", status
        return name, self.saved(name)

    def copied(self):
        self.run("document.getElementById('status').textContent = ''")
        self.click("#copy")
        status = self.status()
        assert status.startswith("Copied"), status
        return self.run("return navigator.clipboard.readText()")

    def same_by_curl(self, file_format, shell="sh", env=None):
        """Downloads, and holds what the copied command writes against that."""
        name, data = self.download(file_format)
        before = set(self.folder.iterdir())
        subprocess.run([shell], input=self.copied().encode(), cwd=self.folder, check=True,
                       capture_output=True, env=os.environ | {"no_proxy": "*"} | (env or {}))
        assert set(self.folder.iterdir()) - before <= {self.folder / name}
        assert self.saved(name) == data
        return data

    def faults(self):
        """What the console holds, other than the daemon's refusals."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if not re.search("status of (401|422)|favicon", entry["message"])]
