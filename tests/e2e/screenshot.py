"""Saves a picture of the playground, for `make gallery`: screenshot.py OUT.png"""
import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from selenium.webdriver.common.keys import Keys

from playground import Playground, chromium
from service import running

with running() as daemon, tempfile.TemporaryDirectory() as folder, chromium(folder) as driver:
    page = Playground(driver, daemon.url, Path(folder))
    page.emulate(size=(1280, 824))
    page.send("Emulation.setScrollbarsHidden", hidden=True)
    page.open().picture()
    # Part-way through the name, and with the usual port for the one that happened to be free.
    page.find("#scrub").send_keys(Keys.LEFT * 19)
    page.picture()
    page.run("""
        document.activeElement.blur();
        command.textContent = command.textContent.replace(location.host, "localhost:8080");""")
    picture = Image.open(io.BytesIO(driver.get_screenshot_as_png())).convert("RGB")
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2).save(sys.argv[1], optimize=True)
