import os
import shutil

import pytest

from tests.box.machine import VirtualBox
from tests.box.owner import Owner
from tests.box.shop import ROOT, SYSTEMS
from tests.support.needs import need


def pytest_addoption(parser):
    parser.addoption("--system", choices=SYSTEMS, default="debian13", help="the virtual box's")
    parser.addoption("--again", action="store_true", help="keep the last run's card, for -k")


@pytest.fixture(scope="session")
def box(request):
    need(shutil.which("mmdebstrap") and os.geteuid() == 0, "root, and mmdebstrap")
    name = request.config.getoption("--system")
    folder = (ROOT / "build/box" / name).resolve()
    box = VirtualBox(folder, SYSTEMS[name])
    box.cut_the_power()
    if request.config.getoption("--again"):
        Owner(box).switch_on()
    else:
        box.put_in_a_blank_card()
    yield box
    box.cut_the_power()


@pytest.fixture
def owner(box, request):
    """Each step of the evening builds on those before it."""
    if request.session.testsfailed:
        pytest.skip("an earlier step failed")
    yield Owner(box)
    if request.session.testsfailed and box.is_on:
        box.screen("failure")
        print(box.root("journalctl -u slaptable -b --no-hostname | tail -n 60"))
