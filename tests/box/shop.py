"""A blank card, and what stands in for the network: the repository, .debs and wheels."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
RELEASED = "4514524"


class System(NamedTuple):
    suite: str
    arch: str
    python: str
    glibc_minor: int


SYSTEMS = {
    "debian12": System("bookworm", "amd64", "3.11", 36),
    "debian13": System("trixie", "amd64", "3.13", 41),
    "debian13-arm64": System("trixie", "arm64", "3.13", 41),
}


def _output(*command):
    done = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True)
    return done.stdout.strip()


def _this_version():
    """A commit with the changes that are not committed yet, if there are any."""
    return _output("git", "stash", "create") or _output("git", "rev-parse", "HEAD")


def _now_and_released(name):
    return (ROOT / name).read_text(), _output("git", "show", f"{RELEASED}:{name}")


def blank_card(system):
    """Only the .debs that install.sh names can be had, so one that it forgets is missed."""
    lists = [re.search(r'PACKAGES="([^"]*)"', text)[1] for text in _now_and_released("install.sh")]
    packages = sorted(set(" ".join(lists).split()))
    return Path(_output(ROOT / "tests/box/card.sh", system.suite, system.arch, *packages))


def stock_repository(shop):
    repository = shop / "slaptable.git"
    shutil.rmtree(repository, ignore_errors=True)
    _output("git", "init", "--quiet", "--bare", "--initial-branch=main", repository)
    _output("git", "push", "--quiet", repository, f"{_this_version()}:refs/heads/main")


def stock_wheels(shop, system):
    """Those that pip would choose on that system."""
    needs = set()
    for project in map(tomllib.loads, _now_and_released("pyproject.toml")):
        needs.update(project["build-system"]["requires"], project["project"]["dependencies"])
    machine = {"amd64": "x86_64", "arm64": "aarch64"}[system.arch]
    platforms = ["manylinux2014", *(f"manylinux_2_{n}" for n in range(system.glibc_minor, 16, -1))]
    _output(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:"),
        *(f"--platform={platform}_{machine}" for platform in platforms),
        *("--python-version", system.python, "--dest", shop / "wheels", *needs),
    )
