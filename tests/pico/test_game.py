"""The whole program, played through a Pico."""

from itertools import cycle

import pytest

from slaptable.boards.pico.board import UNPLUGGED
from slaptable.boards.pico.link import DROPPED
from slaptable.session.start_options import StartOptions
from slaptable.table.deal import Seat
from slaptable.table.events import Verdict
from slaptable.table.files.replay import replay
from slaptable.wiring.model import PICO_WIRING
from tests.support.party import A_DOUBLE_NEXT, Party, control, saved_games, verdicts


class PicoParty(Party):
    def __init__(self, folder, pico, options):
        self.pico = pico
        super().__init__(folder, options, wiring=PICO_WIRING, real=True, size=(400, 240))

    def clock(self):
        return self.pico.clock()

    @property
    def lit(self):
        return {lamp for lamp, pin in PICO_WIRING.lamps.items() if pin in self.pico.lit()}

    def wait(self, ms):
        until_us = self.clock() + round(ms * 1000)
        while self.clock() < until_us:
            self.pico.advance(min(self.step_us, until_us - self.clock()))
            self.loop.turn()
        self.now_us = self.clock()
        return self

    def push(self, button, down=True):
        self.pico.move(control(button), int(not down), self.pico.pico_us() + 1, (0, 8, 268))
        return self

    def press(self, button, ms=30):
        return super().press(button, ms).wait(30)  # open for longer than a dropout

    def photo_finish(self, winner, loser):
        self.pico.tap(control(f"{winner} slap"), after_us=200_000)
        self.pico.tap(control(f"{loser} slap"), after_us=200_003, bounce=(0,))
        return self.wait(300)

    def open_source(self, choice, wiring):
        return self.pico.open_source(wiring)


@pytest.fixture
def pico_party(cleanup, box, tmp_path):
    def start(pico=box, **options):
        return cleanup.enter_context(PicoParty(tmp_path, pico, StartOptions(**options)))

    return start


@pytest.mark.slow
def test_a_whole_game_of_fifty_two_cards_with_every_race_won_by_three_microseconds(pico_party):
    party = pico_party(seats=(Seat(0), Seat(1)), seed=3)
    party.step_us = 25_000
    game, names = party.game, ("red", "blue")
    referee, turns, winners = game.referee, cycle([0, 0, 0, 1]), []

    def flip_lamp():
        return next((name for name in names if control(f"{name} flip") in party.lit), None)

    def pattern_shown():
        return not referee.in_flight and referee.game.pattern_holds_play()

    while referee.winner is None:
        party.until(lambda: referee.winner is not None or pattern_shown() or flip_lamp())
        if pattern_shown():
            winners.append(next(turns))
            party.photo_finish(names[winners[-1]], names[1 - winners[-1]])
        elif name := flip_lamp():
            party.flip(name)
        assert referee.flips < 1_000
    party.until(lambda: not party.at_table)

    result = replay(saved_games(party)[-1])
    assert result.referee.winner == referee.winner
    assert referee.flips > 52
    assert set(winners) == {0, 1}
    slaps = [(slap.seat, slap.verdict, slap.behind_us) for slap in result.slaps]
    assert slaps[::2] == [(seat, Verdict.WON, None) for seat in winners]
    assert slaps[1::2] == [(1 - seat, Verdict.LATE, 3) for seat in winners]


@pytest.mark.parametrize("mishap", ["pulled cable", "restart", "silence"])
def test_an_outage_pauses_the_game_and_play_goes_on_with_no_phantom_slap(pico_party, mishap):
    party = pico_party().deal(**A_DOUBLE_NEXT).flip("red").wait(300)
    game, pico = party.game, party.pico

    if mishap == "pulled cable":
        pico.unplug()
    elif mishap == "restart":
        pico.dip_power()
    else:
        pico.hung = True
    pico.tap(control("red slap"), after_us=2_000)
    party.push("blue slap").until(lambda: not party.at_table, within_s=1)
    paused_us = game.now_us
    assert game.paused
    assert party.inputs.outage

    party.wait(5_000 * (mishap != "restart"))
    assert game.now_us == paused_us
    pico.hung = False
    if not pico.plugged:
        pico.plug_in()
    party.until(lambda: party.at_table and not game.paused, within_s=10)

    party.push("blue slap", down=False).wait(100)
    assert party.lit >= {control("blue flip")}
    party.flip("blue").photo_finish("red", "blue")
    assert verdicts(party) == [("Red", "won"), ("Blue", "late")]


def test_on_the_emulated_chip_a_race_is_won_and_a_restart_pauses_play(pico_party, emulated_box):
    party = pico_party(emulated_box()).deal(**A_DOUBLE_NEXT).flip("red", "blue")
    party.photo_finish("blue", "red")
    assert verdicts(party) == [("Blue", "won"), ("Red", "late")]

    party.pico.dip_power()
    party.until(lambda: not party.at_table, within_s=1)
    assert party.menu.cursor.page.note == DROPPED
    party.until(lambda: party.at_table, within_s=3)


def test_the_pause_says_what_to_do_about_the_cable(pico_party):
    party = pico_party().deal(**A_DOUBLE_NEXT)
    party.pico.unplug()
    assert party.wait(6_000).menu.cursor.page.note == UNPLUGGED
