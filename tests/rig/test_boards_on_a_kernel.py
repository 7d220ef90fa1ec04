import json
from importlib.util import find_spec

import pytest

from benchmarks.races import rig
from tests.rig import usb
from tests.rig.checks import ON
from tests.support.needs import need


def boot():
    rows = map(json.loads, list(rig.lines_from("tests.rig.guest", limit_s=900)))
    return {(board, name): failure for board, name, failure in rows}


@pytest.mark.parametrize(("board", "check"), [(b, c.__name__) for b in ON for c in ON[b]])
def test_on_a_real_kernel(once, board, check):
    failures = once("checks", boot)
    need(board == "gpiod" or find_spec("lgpio"), "lgpio")
    need(board != "rpi-lgpio" or find_spec("RPi"), "rpi-lgpio")
    assert failures[board, check] is None, failures[board, check]


@pytest.mark.parametrize("check", [check.__name__ for check in usb.CHECKS])
def test_usb_buttons_on_a_real_kernel(once, check):
    failures = once(
        "usb", lambda: dict(map(json.loads, rig.lines_from("tests.rig.usb", limit_s=600)))
    )
    assert failures[check] is None, failures[check]
