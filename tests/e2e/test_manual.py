"""The manual's commands run as typed, its links and paths lead somewhere, and no key is missing."""
import json
import os
import re
import shutil
import subprocess

import pytest

from builds import plain_build_only
from service import BINARY, ROOT, running, wait_until

PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.M | re.S)
ADDRESS = re.compile(r"(localhost|127\.0\.0\.1):8080")

pytestmark = plain_build_only
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(scope="module")
def daemon():
    """As `make run` starts it."""
    with running("--workers", 2, "--library", ROOT / "examples/library") as served:
        yield served


def commands(page):
    """Each sh block, with the block after it, which may show what it prints."""
    blocks = FENCED.findall(page.read_text()) + [("", "")]
    return [(text, shown) for (language, text), (_, shown) in zip(blocks, blocks[1:])
            if language == "sh"]


def refusals_since(daemon, offset):
    """The codes of the errors in the daemon's log, once it has caught up."""
    marker = daemon.curl("/healthz").headers["x-request-id"][0]
    wait_until(lambda: marker in daemon.log()[offset:])
    lines = [json.loads(line) for line in daemon.log()[offset:].splitlines() if line[:1] == "{"]
    return {line["code"] for line in lines if "code" in line}


@each_page
def test_commands_run(page, daemon, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "build").mkdir()
    (tmp_path / "build/inkshade").symlink_to(BINARY)
    env = os.environ | {"PATH": f"{tmp_path}/build:/usr/bin:{os.environ['PATH']}", "no_proxy": "*"}
    for block, shown in commands(page):
        offset = len(daemon.log())
        done = subprocess.run(
            ["timeout", "120", "bash", "-eo", "pipefail", "-c",
             ADDRESS.sub(f"127.0.0.1:{daemon.port}", block)],
            cwd=tmp_path, env=env, stdin=subprocess.DEVNULL, capture_output=True)
        assert done.returncode == 0, block + done.stderr.decode(errors="replace")[-2000:]
        # Without --fail, curl saves an error as if it were the picture.
        assert refusals_since(daemon, offset) <= set(re.findall(r'"code": *"(\w+)"', shown)), block


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_links_resolve(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", page.read_text()))
    links = re.findall(r'(?:\]\(|src=")([^)"\s]+)', prose)
    assert [link for link in links if ":" not in link and not leads_somewhere(page, link)] == []


@each_page
def test_named_sources_exist(page):
    paths = re.findall(r"`((?:api|renderer|server|tests|tools|docker)/[\w./-]*)`", page.read_text())
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_key_of_a_job_is_in_the_table():
    job = json.loads((ROOT / "api/openapi.json").read_text())["components"]["schemas"]["Job"]
    table = (ROOT / "docs/api.md").read_text().split("## The job")[1].split("\n## ")[0]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|([^|]*)", table, re.M)))
    assert set(listed) == set(job["properties"])


@pytest.mark.parametrize("job", sorted(ROOT.glob("examples/gallery/*")), ids=lambda job: job.stem)
def test_the_job_of_a_picture_loads_with_no_warning(job):
    done = subprocess.run([BINARY, "inspect", "--workers=1", job], capture_output=True, check=True)
    assert json.loads(done.stdout)["warnings"] == []
