"""Several sources, read as one."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from slaptable.app.board_setup import board_setup
from slaptable.boards.open import BoardChoice, open_board, open_source
from slaptable.wiring.board_table import BOARDS, GPIOD, MOCK
from slaptable.wiring.driver import Pins
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.model import PI_WIRING, PICO_WIRING, Button, Control
from slaptable.wiring.signals import Press

RED, BLUE = Control(0, Button.SLAP), Control(1, Button.SLAP)


def source(horizon_us, *presses, dead_heat_us=0):
    return SimpleNamespace(
        horizon_us=horizon_us, dead_heat_us=dead_heat_us, outage=None, poll=lambda: presses
    )


def inputs_of(keys, *others):
    inputs = Inputs(GPIOD, PI_WIRING, keys)
    inputs.sources += others
    return inputs


def test_the_slowest_source_sets_the_horizon_and_the_coarsest_the_dead_heat():
    inputs = inputs_of(
        source(900),
        source(700, Press(650, RED), dead_heat_us=8_000),
        source(800, Press(20, BLUE), dead_heat_us=100),
    )
    assert inputs.poll() == [Press(650, RED), Press(20, BLUE)]
    assert (inputs.horizon_us, inputs.dead_heat_us()) == (700, 8_000)


def test_a_lost_source_holds_the_horizon_until_its_outage_has_been_reported():
    inputs = inputs_of(source(900), lost := source(100), source(800))
    lost.outage = "Unplugged."
    inputs.poll()
    assert (inputs.horizon_us, inputs.outage) == (100, "Unplugged.")
    inputs.poll()
    assert (inputs.horizon_us, inputs.outage) == (800, "Unplugged.")
    lost.outage = None
    inputs.poll()
    assert (inputs.horizon_us, inputs.outage) == (800, None)


def test_a_board_that_is_not_in_the_table_is_never_taken_for_mock_pins():
    with pytest.raises(KeyError):
        open_board(BoardChoice("abacus"), Pins((22,)))


def test_one_row_is_all_that_a_new_board_needs(monkeypatch, tmp_path):
    row = MOCK._replace(name="abacus", usual_wiring=PICO_WIRING)
    monkeypatch.setitem(BOARDS, row.name, row)
    (tmp_path / "box.toml").write_text('board = "Abacus"')
    choice, wiring, *_ = board_setup(None, tmp_path / "box.toml", None, None)
    with closing(open_source(choice, wiring)) as opened:
        assert (choice.kind, opened.stats().keys()) == (row, PICO_WIRING.buttons.keys())
