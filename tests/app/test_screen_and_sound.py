"""The loop's dealings with a screen that it owns, and with sound outputs."""

import pygame

from slaptable.ui.window.window import Window
from tests.support.party import A_DOUBLE_NEXT, record_calls, saved_games


def test_a_card_counts_as_shown_when_the_scan_reaches_the_pile(party, monkeypatch):
    def flight_us():
        party.deal(**A_DOUBLE_NEXT).flip("red").wait(100)
        flip, shown = saved_games(party)[-1].inputs
        return shown.at_us - flip.at_us

    with_no_scan = flight_us()
    monkeypatch.setattr(Window, "scan_out_us", 8_333)
    assert flight_us() == with_no_scan + 8_333


def test_an_output_that_fails_is_opened_again_but_never_while_a_card_lies(party):
    party.deal(**A_DOUBLE_NEXT).flip("red")
    opened = record_calls(party.sounds, "_open")
    pygame.event.post(pygame.Event(pygame.AUDIODEVICEREMOVED, which=2, iscapture=0))
    party.wait(2000)
    assert not opened
    party.flip("blue")
    assert len(opened) == 1
