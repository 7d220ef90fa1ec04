import os
import pickle
import shutil
from pathlib import Path

import pytest

from tests.support.needs import need


def pytest_itemcollected(item):
    if "once" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """Boots are slow, so each is made once and its result shared, between pytest's workers too."""
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "slaptable-rig"
    is_built = Path(os.environ.get("RIG_CACHE", cache), "gpio/stamp").exists()
    need(shutil.which("qemu-system-x86_64"), "QEMU")
    need(is_built or os.environ.get("CI"), "the GPIO rig: run tests/rig/build.sh")
    import fcntl

    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent

    def result_of(name, boot):
        with (shared / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            path = shared / f"{name}.pickle"
            if not path.exists():
                path.write_bytes(pickle.dumps(None))  # so that a boot that fails is not made again
                path.write_bytes(pickle.dumps(boot()))
            result = pickle.loads(path.read_bytes())
        assert result is not None, f"the boot for {name!r} failed in an earlier test"
        return result

    return result_of
