"""Sleeping, waking, and standing aside for another console."""

import pygame
import pytest

from slaptable.session.start_options import StartOptions
from slaptable.table.deal import Seat
from slaptable.ui.screens.attract import AttractScreen
from tests.support.party import A_DOUBLE_NEXT, picture, record_calls, saved_games


def leave_alone(party, minutes):
    party.step_us = 1_000_000
    party.wait(minutes * 60_000)
    party.step_us = 10_000
    return party


def is_asleep(party):
    return party.frontend.standby.asleep


def test_after_15_idle_minutes_screen_and_lamps_go_out_and_stay_out(party):
    switched = record_calls(party.window, "set_asleep")
    assert leave_alone(party, 14.9).lit
    assert not is_asleep(party)
    frames = leave_alone(party, 0.2).window.frames
    assert (switched, party.lit) == ([True], set())
    assert pygame.transform.average_color(party.window.canvas)[:3] < (3, 3, 3)
    assert leave_alone(party, 10).window.frames == frames


@pytest.mark.parametrize(
    "wake",
    [
        lambda party: party.press("red slap"),
        lambda party: party.press("blue flip", ms=1500),
        lambda party: party.press("menu"),
        lambda party: party.key(pygame.K_RETURN),
        lambda party: party.key(pygame.K_F11),
        lambda party: party.key(pygame.K_INSERT),
        lambda party: party.click((200, 80)),
    ],
)
def test_what_wakes_it_does_nothing_else(party, wake):
    party.deal(**A_DOUBLE_NEXT).press("menu").until(lambda: not party.at_table).wait(2000)
    paused = picture(party)
    assert is_asleep(leave_alone(party, 16))
    wake(party)
    assert not is_asleep(party)
    assert picture(party.wait(100)) == paused
    assert party.press("red slap").at_table


def test_the_press_that_wakes_the_demonstration_joins_nobody(party):
    leave_alone(party, 16).press("blue slap").wait(1000)
    assert isinstance(party.screen, AttractScreen)
    assert party.lit
    assert party.settings.places[1].sitter == "empty"


def test_a_new_box_sleeps_too_and_its_waking_button_is_not_taken_for_reds(open_party):
    party = leave_alone(open_party(real=True, wiring_is_saved=False), 16)
    assert is_asleep(party)
    for pin in (17, 22):
        party.probe.board.push(pin, True, party.now_us)
        party.probe.board.push(pin, False, party.wait(50).now_us)
        party.wait(600)
    assert list(party.screen.finder.found.values()) == [22]


def test_a_long_game_of_computers_is_watched_to_its_end(open_party):
    party = open_party(StartOptions(seats=tuple(Seat(place, "beginner") for place in range(4))))
    assert leave_alone(party, 16).at_table
    assert not is_asleep(party)


class Console:
    number = front = 7

    @property
    def in_front(self):
        return self.front == self.number

    def switch_to(self, number):
        self.front = number


def test_a_login_cuts_the_game_off_and_nothing_typed_or_hit_meanwhile_reaches_it(party):
    console = party.frontend.standby.console = Console()
    party.deal(**A_DOUBLE_NEXT).flip("red")
    chord = pygame.KMOD_LCTRL | pygame.KMOD_LALT
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_F2, scancode=59, mod=chord))
    frames = party.wait(30).window.frames
    party.wait(2000).key(pygame.K_RETURN).press("red slap").wait(5000)
    assert (console.front, party.window.frames, party.lit) == (2, frames, set())
    console.front = 7
    assert party.wait(30).title == "Paused"
    assert party.window.frames > frames
    assert [entry.action for entry in saved_games(party)[-1].inputs] == ["flip", "shown"]


def test_a_minimised_window_cuts_the_game_off_but_one_that_is_remade_does_not(party):
    party.deal(**A_DOUBLE_NEXT).flip("red")
    for kind in (pygame.WINDOWHIDDEN, pygame.WINDOWSHOWN):
        pygame.event.post(pygame.Event(kind))
    assert party.wait(100).at_table
    pygame.event.post(pygame.Event(pygame.WINDOWMINIMIZED))
    assert party.wait(100).title == "Paused"
