from contextlib import closing

import pytest

from slaptable.boards.open import BoardChoice, open_probe
from slaptable.wiring.model import MENU, PICO_PINS, PICO_WIRING, PlacePins, Rail, Wiring
from slaptable.wiring.signals import Edge
from tests.support.board_contract import CHECKS, Bench


class PicoBench(Bench):
    wiring = PICO_WIRING
    offset_us = 1_000

    def __init__(self, box):
        self.box, self.clock = box, box.clock

    def open(self, pins):
        return self.box.open_board(pins)

    def start(self, edges):
        self.edges = [edge._replace(at_us=edge.at_us + self.clock()) for edge in edges]
        self.box.drive(edge._replace(at_us=edge.at_us + self.box.pico_us()) for edge in edges)

    def step(self, panel):
        self.box.advance(1_000)

    def played(self):
        return self.edges if self.clock() > self.edges[-1].at_us else None

    def is_lit(self, pin):
        return pin in self.box.lit()


@pytest.mark.parametrize("check", CHECKS)
def test_the_pico_keeps_the_contract_of_every_board(box, check):
    check(PicoBench(box))


def test_so_does_the_emulated_chip(emulated_box, subtests):
    box = emulated_box(drift_ppm=100)
    for check in CHECKS:
        with subtests.test(check.__name__):
            check(PicoBench(box))


WIRINGS = {
    "slap only": Wiring({place: PlacePins(2 + place) for place in range(4)}, menu=10),
    "two places": Wiring({place: PICO_WIRING.places[place] for place in (1, 3)}, menu=10),
    "no menu": Wiring(PICO_WIRING.places),
    "menu below": Wiring({0: PlacePins(9, 2), 1: PlacePins(8, 3)}, menu=1),
    "lamps among the buttons": Wiring({0: PlacePins(0, 2, 1, 3), 2: PlacePins(4, 6, 5, 7)}, 28),
    "top of the header": Wiring({0: PlacePins(28, 22), 1: PlacePins(27, 26)}, menu=0),
}


def test_any_wiring_has_its_slaps_and_flips_stamped_together(any_box, subtests):
    for name, wiring in WIRINGS.items():
        with subtests.test(name):
            press_everything(any_box, wiring)


def press_everything(box, wiring):
    panel = box.open_source(wiring)
    panel.light(set(wiring.lamps))
    for turn, control in enumerate(wiring.buttons):
        box.tap(control, after_us=5_000 + 3 * turn)

    presses = box.run(ms=60)

    assert [press.control for press in sorted(presses)] == list(wiring.buttons)
    stamps = sorted(press.at_us for press in presses if press.control != MENU)
    assert stamps == list(range(stamps[0], stamps[0] + 3 * len(stamps), 3))
    assert box.lit() == set(wiring.lamps.values())
    panel.close()


def test_buttons_that_close_to_the_supply_are_pulled_down(any_box):
    any_box.open_source(Wiring(PICO_WIRING.places, closes_to=Rail.SUPPLY))
    assert set(any_box.board.levels().values()) == {0}


def test_a_spike_on_the_polled_menu_button_is_not_stretched_into_a_press(emulated_box):
    box, edges = emulated_box(), []
    box.open_source().on_edges = edges.extend
    for turn in range(40):  # they fall all round the firmware's loop
        box.tap(MENU, after_us=5_077 * turn, hold_us=100, bounce=(0,))
    box.run(ms=210)
    assert edges == []


def test_the_button_finder_hears_every_pin(any_box, monkeypatch):
    box = any_box
    monkeypatch.setattr("slaptable.boards.pico.open_pico", lambda pins, _: box.open_board(pins))
    heard = []
    with closing(open_probe(BoardChoice("pico"))) as probe:
        for pin in PICO_PINS:
            box.drive([Edge(box.pico_us() + 1_000, pin, 0), Edge(box.pico_us() + 11_000, pin, 1)])
            for _ in range(20):
                box.advance(1_000)
                heard += [contact.pin for contact in probe.poll() if contact.closed]
    assert heard == list(PICO_PINS)
