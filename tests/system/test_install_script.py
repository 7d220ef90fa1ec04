"""install.sh, with stand-ins for every program that could change this computer."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.needs import need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="installs on Linux")

SCRIPT = Path(__file__).parents[2] / "install.sh"
# Makes an environment whose pip only takes notes, and whose slaptable is the real one.
PYTHON3 = f"""
[ "$2" = venv ] || exit 0
mkdir -p "$4/bin"
printf '#!/bin/sh\\necho "$@" >>"$NOTES"\\n' >"$4/bin/python"
printf '#!/bin/sh\\nexec "{sys.executable}" -m slaptable.app "$@"\\n' >"$4/bin/slaptable"
chmod +x "$4/bin/python" "$4/bin/slaptable"
"""


@pytest.fixture
def script(tmp_path):
    tools = tmp_path / "tools"
    tools.mkdir()
    (tmp_path / "the root").mkdir()

    def run(*options, **stand_ins):
        refuse = 'echo "$0 was run" >&2; exit 9'
        usual = {"getconf": "echo 64", "python3": PYTHON3, "apt-get": refuse, "sudo": refuse}
        for name, body in (usual | stand_ins).items():
            (tools / name).write_text(f"#!/bin/sh\n{body}\n")
            (tools / name).chmod(0o755)
        extra = {"PATH": f"{tools}:{os.environ['PATH']}", "NOTES": str(tmp_path / "notes")}
        return subprocess.run(
            [SCRIPT, *options], cwd=tmp_path, env=os.environ | extra, capture_output=True, text=True
        )

    return run


def test_it_installs_and_uninstalls_under_a_root(script, tmp_path):
    root = tmp_path / "the root"
    assert script("--root", "the root").returncode == 0
    assert (tmp_path / "notes").read_text().endswith(f"--upgrade {SCRIPT.parent}\n")
    assert (root / "etc/systemd/system/slaptable.service").exists()
    assert script("--root", "the root", "--uninstall").returncode == 0
    assert [path for path in root.rglob("*") if not path.is_dir()] == []
    assert (root / "var/lib/slaptable").is_dir()


def test_a_dry_run_names_the_packages_that_the_screen_and_sound_need(script):
    done = script("--dry-run", python3='[ "$1" = -c ]')
    assert (done.returncode, done.stderr) == (0, "")
    assert {"libegl1", "libgles2", "libgbm1", "alsa-utils", "polkitd"} <= set(done.stdout.split())


@pytest.mark.parametrize(
    ("stand_in", "reason"),
    [({"getconf": "echo 32"}, "32-bit"), ({"python3": "exit 1"}, "Python 3.11")],
)
def test_the_wrong_system_stops_it_before_any_change(script, tmp_path, stand_in, reason):
    done = script("--root", "the root", **stand_in)
    assert done.returncode == 1
    assert reason in done.stderr
    assert list((tmp_path / "the root").iterdir()) == []


def test_a_step_that_fails_is_the_last(script):
    done = script("--root", "the root", python3='[ "$1" = -c ]')
    assert done.returncode == 1
    assert done.stderr.startswith("install.sh: This failed: python3 -m venv")


def test_shellcheck_has_no_complaint():
    need(shutil.which("shellcheck"), "shellcheck")
    assert subprocess.run(["shellcheck", SCRIPT], capture_output=True, text=True).stdout == ""
