"""make install, make uninstall and make deb, and what they install."""
import os
import re
import subprocess
from pathlib import Path

import pytest

from builds import plain_build_only
from service import BINARY, ROOT, pixels

pytestmark = plain_build_only
BUILD = Path(BINARY).parent


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def make(*arguments):
    """Apart from any make that runs these tests, and never rebuilding the program under them."""
    build = os.path.relpath(BUILD, ROOT)
    run("make", "-C", ROOT, f"BUILD={build}", f"--old-file={build}/inkshade", *arguments,
        env=os.environ | {"MAKEFLAGS": ""}, umask=0o077)


def renders(program, folder):
    run(program, "render", "effect=signature", "textures.main.text=A", "-o", "a.png", cwd=folder)
    return pixels(folder / "a.png")[..., 3].any()


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install") / "a prefix"
    make("install", f"PREFIX={folder}")
    return folder


def test_the_installed_program_renders_and_all_may_read_its_files(prefix, tmp_path):
    assert renders(prefix / "bin/inkshade", tmp_path)
    assert all(path.stat().st_mode & 0o026 == 0o004 for path in prefix.rglob("*"))


def test_the_man_page_has_every_flag_of_help(prefix):
    page = prefix / "share/man/man1/inkshade.1"
    assert run("mandoc", "-T", "lint", "-W", "warning", page) == ""
    text = re.sub(".\b", "", run("mandoc", "-T", "ascii", "-O", "width=200", page))
    usage = run(BINARY, "--help")
    assert set(re.findall(r"--[a-z-]+", text)) == set(re.findall(r"--[a-z-]+", usage))
    for line in re.findall(r"^  (inkshade .*|--listen .*)", usage, re.M):
        assert " ".join(line.split()) in " ".join(text.split())
    assert run(BINARY, "--version").strip() in text


def test_systemd_accepts_the_unit_and_finds_it_hardened(prefix):
    unit = prefix / "lib/systemd/system/inkshade.service"
    assert run("systemd-analyze", "verify", "--man=no", "inkshade.service",
               env=os.environ | {"SYSTEMD_UNIT_PATH": f"{unit.parent}:"}) == ""
    run("systemd-analyze", "security", "--offline=yes", "--threshold=20", unit)


def test_uninstall_removes_what_install_staged_and_no_more(tmp_path):
    other = tmp_path / "opt/bin/other"
    other.parent.mkdir(parents=True)
    other.touch()
    make("install", f"DESTDIR={tmp_path}", "PREFIX=/opt")
    unit = (tmp_path / "opt/lib/systemd/system/inkshade.service").read_text()
    assert 'ExecStart="/opt/bin/inkshade" serve' in unit
    make("uninstall", f"DESTDIR={tmp_path}", "PREFIX=/opt")
    assert [path for path in tmp_path.rglob("*") if not path.is_dir()] == [other]


def test_the_deb_depends_on_its_libraries_and_a_driver(tmp_path):
    make("install", f"DESTDIR={tmp_path}/deb/debian/inkshade", "PREFIX=/usr")
    run(ROOT / "docker/package/build-deb", tmp_path / "deb", "1.2.3")
    [deb] = tmp_path.glob("inkshade_1.2.3_*.deb")
    depends = {item.split()[0].removesuffix("t64")  # Debian 13's mark of a 64-bit time_t
               for item in run("dpkg-deb", "--field", deb, "Depends").split(",")}
    assert {"libmicrohttpd12", "libassimp5", "libegl-mesa0", "libgl1-mesa-dri"} <= depends
    run("dpkg-deb", "--extract", deb, tmp_path / "root")
    credits = (tmp_path / "root/usr/share/doc/inkshade/copyright").read_text()
    assert "Hershey" in credits and "Unipen" in credits
    assert renders(tmp_path / "root/usr/bin/inkshade", tmp_path)
