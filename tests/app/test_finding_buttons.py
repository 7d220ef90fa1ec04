import pygame
import pytest

from slaptable.errors import SlaptableError
from slaptable.session.start_options import StartOptions
from slaptable.store.config import load_config
from slaptable.table.deal import Seat
from slaptable.ui.screens.find_buttons import FindButtonsScreen
from slaptable.wiring.model import PI_WIRING, PlacePins, Wiring
from tests.support.party import MockProbe


def hit(party, *pins, then_ms=600):
    for pin in pins:
        party.probe.board.push(pin, True, party.now_us)
        party.probe.board.push(pin, False, party.wait(50).now_us)
        party.wait(then_ms)
    return party


def saved_wiring(party):
    return load_config(party.store.folder / "config.toml").wiring


def is_asking(party):
    return isinstance(party.screen, FindButtonsScreen)


@pytest.fixture
def new_box(open_party):
    return open_party(real=True, wiring_is_saved=False)


def test_a_box_wired_the_usual_way_keeps_its_lamps(new_box):
    hit(new_box, 22, 5, 23, 6, 24, 16, 25, 26, 4)
    assert saved_wiring(new_box) == PI_WIRING
    assert new_box.choose("Play").at_table


def test_two_slap_buttons_on_any_pins_are_a_whole_box(new_box):
    hit(new_box, 17, 17, 17, 12, 17, 17)
    assert saved_wiring(new_box) == Wiring({0: PlacePins(17), 2: PlacePins(12)})
    assert new_box.choose("Play").at_table


def test_a_double_hit_is_one_answer_and_one_place_is_not_enough(new_box):
    hit(new_box, 22, then_ms=100)
    assert str(hit(new_box, 22).screen.finder.asking) == "Red's flip button"
    hit(new_box, 22, 22, 22, 22, 22, 22)
    assert str(new_box.screen.finder.asking) == "Yellow's slap button"


def test_a_line_closed_at_rest_is_named_and_counts_once_its_wire_is_moved(open_party):
    party = open_party(real=True, wiring_is_saved=False, closed_pins=(22, 12))
    screen, board = party.screen, party.probe.board
    assert "GPIO22" in screen.notice
    assert "move the wire from NC to NO" in screen.notice
    assert "GPIO12" not in screen.notice  # a lamp's driver reads like that
    board.push(22, False, party.now_us)
    board.push(22, True, party.wait(200).now_us)
    assert party.wait(5000).screen.finder.found == {}
    board.push(22, False, party.now_us)
    hit(party.wait(5000), 22)
    assert (list(screen.finder.found.values()), screen.notice) == ([22], "")


def test_it_is_not_asked_for_on_mock_pins_or_with_seats(open_party):
    assert not is_asking(open_party(wiring_is_saved=False))
    assert open_party(
        StartOptions(seats=(Seat(0), Seat(1))), real=True, wiring_is_saved=False
    ).at_table


def test_escape_leaves_the_usual_wiring_unsaved(new_box):
    assert new_box.key(pygame.K_ESCAPE).choose("Play").at_table
    assert not (new_box.store.folder / "config.toml").exists()


def test_with_no_button_working_the_third_start_asks_again(open_party):
    assert not is_asking(open_party(real=True))
    assert "Switch off and on" in open_party(real=True).notices.line
    party = open_party(real=True)
    assert is_asking(party)
    party.step_us = 500_000
    assert "Play" in party.wait(61_000).rows


def test_a_box_that_is_played_with_is_never_asked_again(open_party):
    for _ in range(4):
        assert not is_asking(open_party(real=True).press("red flip"))


def test_the_service_menu_and_the_command_line_ask_again(open_party):
    assert is_asking(open_party(StartOptions(find_buttons=True), real=True))
    party = open_party(real=True).choose("More", "Service").select("Find the buttons")
    hit(party.push("red slap").wait(2100), 22, 22, 23, 22, 22, 22)
    assert list(saved_wiring(party).buttons.values()) == [22, 23]
    assert party.wait(5000).choose("Back", place="blue").title == "More"


def asked_for_want_of_a_press(open_party):
    open_party(real=True), open_party(real=True)
    return open_party(real=True)


def test_guests_who_hit_the_buttons_of_a_box_left_untouched_do_not_rewire_it(open_party):
    party = hit(asked_for_want_of_a_press(open_party), 24)
    assert "Play" in party.rows
    assert not (party.store.folder / "config.toml").exists()


def test_a_hold_says_that_the_buttons_really_are_to_be_found_again(open_party):
    party = asked_for_want_of_a_press(open_party)
    party.probe.board.push(17, True, party.now_us)
    party.probe.board.push(17, False, party.wait(2100).now_us)
    hit(party.wait(600), 17, 12, 17, 17, 17)
    assert saved_wiring(party) == Wiring({0: PlacePins(17), 1: PlacePins(12)})


def test_restarts_are_not_counted_as_switching_on(open_party):
    open_party(real=True)
    for _ in range(5):
        party = open_party(StartOptions(switched_on=False), real=True)
        assert not is_asking(party)
    assert party.settings.untouched_starts == 1
    assert is_asking(open_party(StartOptions(find_buttons=True, switched_on=False), real=True))


def test_the_start_after_the_one_that_asked_does_not_ask(open_party):
    asked_for_want_of_a_press(open_party)
    assert not is_asking(open_party(real=True))


def test_the_button_held_to_open_it_is_not_taken_for_one_wired_to_nc(open_party):
    party = open_party(real=True, closed_pins=(22,))
    party.choose("More", "Service", "Find the buttons").probe.board.push(22, False, party.now_us)
    screen = hit(party.wait(700), 22).screen
    assert (list(screen.finder.found.values()), screen.notice) == ([22], "")


def test_only_reds_slap_button_skips_and_one_dead_flip_button_can_be_skipped(new_box):
    hit(new_box, 22, 5, 23, 23)
    assert str(new_box.screen.finder.asking) == "Blue's flip button"
    hit(new_box, 22, 22, 22, 22)
    assert saved_wiring(new_box).places[1] == PlacePins(23, slap_lamp=13)


def test_lamps_follow_their_buttons_when_places_were_plugged_in_the_other_way_round(new_box):
    hit(new_box, 22, 5, 25, 26, 24, 16, 23, 6, 4)
    assert saved_wiring(new_box).places[1] == PI_WIRING.places[3]


def test_lamps_that_cannot_be_kept_are_spoken_of(new_box):
    assert "lamps" in hit(new_box, 17, 17, 17, 12, 17, 17).notices.line


def test_a_touch_or_a_key_leaves_it_on_a_box_with_no_buttons_on_its_pins(open_party):
    assert "Play" in open_party(real=True, wiring_is_saved=False).click((400, 240)).rows
    party = open_party(real=True, wiring_is_saved=False)
    assert "Play" in party.key(pygame.K_w, pygame.KSCAN_W).rows


def test_pins_that_cannot_be_listened_to_are_a_notice_and_the_buttons_work_on(open_party):
    def refuse(choice):
        raise SlaptableError("GPIO7 is busy.")

    party = open_party(real=True)
    party.open_probe = refuse
    party.choose("More", "Service", "Find the buttons").wait(300)
    assert party.notices.line == "GPIO7 is busy."
    assert party.wait(5000).choose("Back", place="blue").title == "More"


def test_a_button_that_was_stuck_is_warned_of_and_the_one_that_asked_is_not(open_party):
    party = open_party(real=True)
    party.push("green slap").wait(6500).press("red slap")  # it asked to join, and is passed over
    party.probe = MockProbe(party.clock, closed=(22, 24))
    party.choose("More", "Service", "Find the buttons")
    assert party.screen.notice.startswith("Closed at rest: GPIO24.")


def test_a_wiring_that_cannot_be_saved_is_used_for_the_evening(new_box):
    (new_box.store.folder / "config.toml").mkdir()
    hit(new_box, 22, 22, 23, 22, 22, 22)
    assert "config.toml" in new_box.notices.line
    assert list(new_box.pins.wiring.buttons.values()) == [22, 23]
