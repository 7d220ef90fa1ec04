from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace

import pytest

from tests.pico.rig.emulated import EmulatedBox, flashed, is_built
from tests.pico.rig.simulated import SimulatedBox
from tests.support.needs import need


def pytest_itemcollected(item):
    if "emulator" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def simulated_box(cleanup):
    def make(**options):
        box = SimulatedBox(**options)
        cleanup.callback(box.close)
        return box

    return make


@pytest.fixture(scope="session")
def emulator():
    need(is_built(), "the emulated Pico: run tests/pico/emulator/build.sh")


@pytest.fixture(scope="session")
def flashed_image(emulator, tmp_path_factory):
    return flashed(tmp_path_factory.mktemp("pico"))


@pytest.fixture
def blank_box(emulator, cleanup, tmp_path_factory):
    """Makes emulated Picos with only MicroPython on them, unless an image is given."""

    def make(**options):
        box = EmulatedBox(tmp_path_factory.mktemp("pico"), **options)
        cleanup.callback(box.close)
        return box

    return make


@pytest.fixture
def emulated_box(blank_box, flashed_image):
    return partial(blank_box, image=flashed_image)


@pytest.fixture
def box(simulated_box):
    return simulated_box(drift_ppm=100)


@pytest.fixture(params=["simulated_box", pytest.param("emulated_box", marks=pytest.mark.slow)])
def any_box(request):
    """The same firmware twice: in this Python, and in MicroPython on the emulated chip."""
    return request.getfixturevalue(request.param)(drift_ppm=100)


class Usb(list):
    def add_pico(self, port):
        self.append(SimpleNamespace(device=port, vid=0x2E8A, pid=0x0005))


@pytest.fixture(autouse=True)
def usb(monkeypatch):
    """The serial ports that the system lists, so that no test finds a real one."""
    ports = Usb()
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: ports)
    return ports
