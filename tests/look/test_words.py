import pytest

from slaptable.session.stopping import Stop
from slaptable.session.visible_state import VisibleState
from slaptable.table.deal import Seat
from slaptable.table.events import FLIP, SHOWN, SLAP, Hinted
from slaptable.table.referee import Referee
from slaptable.ui.draw import wording
from slaptable.ui.draw.timeline import race_lanes
from slaptable.ui.game.banner import announcement, seat_message
from slaptable.ui.game.status import TableStatus
from tests.support.look import deal_of

FLIGHT_US = 180_000


class Told:
    """What the banner and the panels say as a game goes by."""

    def __init__(self, *stacks, **rules):
        self.deal = deal_of(*stacks, **rules)
        self.referee = Referee(self.deal)
        self.visible = VisibleState(self.referee, FLIGHT_US)
        self.status = TableStatus(self.deal.seats)
        self.now_us = 0

    def do(self, after_us, action, seat=0):
        self.now_us += after_us
        for event in self.referee.handle(self.now_us, action, seat):
            self.visible.on_event(event)
        self.visible.update_turn()
        return self

    def flip(self, times=1):
        for _ in range(times):
            self.do(300_000, FLIP, self.referee.game.turn).do(FLIGHT_US, SHOWN)
        return self

    @property
    def banner(self):
        return announcement(self.visible, self.status)[:2]

    def panel(self, seat):
        return seat_message(seat, self.visible, self.status)[:2]


@pytest.mark.parametrize(
    ("us", "words"),
    [
        (0, "dead heat"),
        (340, "by 340 µs"),
        (999, "by 999 µs"),
        (1000, "by 1.0 ms"),
        (12_743, "by 12.7 ms"),
        (99_960, "by 100 ms"),
        (999_600, "by 1.00 s"),
    ],
)
def test_a_margin_is_put_in_the_unit_that_suits_it(us, words):
    assert wording.margin(us) == words


def test_a_race_names_its_pattern_and_gains_its_margin_when_a_late_slap_comes():
    table = Told("9C 4D", "9H KS").flip(2).do(311_207, SLAP, 1).do(1, SHOWN)
    assert table.banner == ("Green takes the pile", "2 cards")
    assert table.panel(1) == ("Double!", "311 ms")
    assert race_lanes(table.visible.race, table.deal.seats)[0].reaction_us is None
    table.do(12_742, SLAP, 0)
    assert table.panel(1) == ("Double!", "311 ms, by 12.7 ms")
    assert table.panel(0) == ("Late by 12.7 ms", "324 ms")
    assert [mark.note for mark in race_lanes(table.visible.race, table.deal.seats)] == [
        "+12.7 ms",
        "won",
    ]


def test_level_slaps_are_a_dead_heat():
    table = Told("9C 4D", "9H KS 2S", dead_heat_us=100).flip(2)
    table.do(300_000, SLAP, 1).do(60, SLAP, 0).do(1000, SHOWN)
    assert table.panel(0) == ("Double!", "300 ms, dead heat")
    assert table.panel(1) == ("Dead heat", "300 ms")


def test_a_burn_says_why():
    def table():
        return Told("9C 4D 5D", "2H KS 2S")

    assert table().flip().do(200_000, SLAP).banner == ("No pattern", "Red burns 1 card")
    assert table().flip().do(75_000, SLAP).banner[0] == "Too early by 45.0 ms"
    assert table().do(0, FLIP).do(100_000, SLAP, 1).banner[0] == "Too early by 200 ms"


def test_a_burn_outlasts_the_next_flip_and_then_goes():
    table = Told("2C 4D 5D 6D 7D", "8H 9S TS 3S", sit_out=True).flip().do(200_000, SLAP).flip()
    assert table.panel(0) == ("No pattern", "Burns 1, misses this pile")
    assert table.flip(4).panel(0) == ("Your flip", "No slaps this pile")


def test_a_seat_with_no_cards_is_warned_and_then_put_out():
    seats = (Seat(0), Seat(1), Seat(2, "easy"))
    table = Told("2C", "5H 6H", "8S 9S", seats=seats).flip()
    assert table.panel(0) == ("Careful!", "A bad slap puts you out")
    assert table.do(200_000, SLAP).banner == ("No pattern", "Red is out of the game")
    assert table.panel(2) == ("", "Easy computer")


def test_a_challenge_counts_down_to_its_pile():
    table = Told("QC 2C", "5H 6H 7H").flip()
    assert table.banner == ("Green: 2 chances", "to answer the queen")
    assert table.flip().panel(1)[0] == "1 chance"
    assert table.flip().banner[0] == "The pile is due to Red"
    assert table.do(1_100_000, SHOWN).banner == ("Red wins the challenge", "3 cards")


def test_the_hint_names_the_pattern():
    table = Told("9C 4D", "9H KS").flip(2)
    assert table.banner == ("Red to flip", "")
    table.visible.on_event(Hinted(table.now_us, ("double",)))
    assert table.banner == ("Double! Slap it!", "Two of a kind")


def test_no_press_is_asked_for_that_would_be_dropped():
    table = Told("9C 4D", "9H KS")
    assert table.panel(0)[0] == "Your flip"
    assert table.do(0, FLIP).panel(0)[0] == ""
    assert table.do(FLIGHT_US, SHOWN).panel(1)[0] == "Your flip"
    table.status = TableStatus(table.deal.seats, stop=Stop.ASKED)
    assert (table.banner[0], table.panel(1)[0]) == ("Pausing…", "")
    table.status = TableStatus(table.deal.seats, count_in=2)
    assert (table.banner, table.panel(1)[0]) == (("Get ready", ""), "")
    table.flip().visible.on_event(Hinted(table.now_us, ("double",)))
    assert table.banner == ("Get ready", "Double on the pile")
    table.status = TableStatus(table.deal.seats)
    assert (table.banner[0], table.panel(0)[0]) == ("Double! Slap it!", "")


def test_chances_that_nobody_can_use_and_warnings_after_the_game_are_not_shown():
    table = Told("2C", "QH 5H").flip(2)
    assert table.visible.play.chances == 0
    assert table.panel(0)[0] == "Careful!"
    assert table.do(1_100_000, SHOWN).banner[0] == "Green wins!"
    assert table.panel(0) == ("", "")


def test_somebody_who_hit_first_is_told_that_it_was_the_handicap():
    table = Told("9C 4D", "9H KS", seats=(Seat(0, handicap_ms=250), Seat(2))).flip(2)
    table.do(300_000, SLAP, 0).do(43_000, SLAP, 1).do(1, SHOWN)
    assert table.panel(0) == ("Lost on handicap", "300 ms, first by 43.0 ms")


def test_a_challenger_is_told_apart_from_a_challenging_computer():
    table = Told("QC 2C", "5H 6H 7H", seats=(Seat(0, "easy"), Seat(2))).flip()
    assert table.panel(0) == ("Laid the queen", "Easy computer")
