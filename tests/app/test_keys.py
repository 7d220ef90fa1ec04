import pygame
import pytest

from slaptable.ui.input.keys import key_labels
from tests.support.party import A_DOUBLE_NEXT, NO_PATTERN_YET, control, saved_games, verdicts

ALONE = {"blue": "9C 4D 6D", "green": "60000: 9H 5S 7S"}


def post(kind, key, scancode):
    pygame.event.post(pygame.Event(kind, key=key, scancode=scancode))


def test_a_person_alone_flips_with_f_or_enter_and_slaps_with_space(party):
    referee = party.deal(**ALONE).key(pygame.K_f).game.referee
    party.until(lambda: referee.flips == 2).wait(500).key(pygame.K_SPACE)
    assert verdicts(party) == [("Blue", "won")]
    assert party.wait(1600).key(pygame.K_RETURN).game.referee.flips == 3
    assert party.screen.presenter.keys == {
        control("blue flip"): "F",
        control("blue slap"): "Space",
        control("menu"): "Esc",
    }


def test_with_more_people_keys_go_by_position_whatever_is_printed_on_them(party):
    party.deal(**A_DOUBLE_NEXT).key(pygame.K_f).key(pygame.K_SPACE)
    assert party.game.referee.flips == 0
    party.key(pygame.K_a, pygame.KSCAN_Q).wait(300)  # as on a French keyboard
    party.key(ord("щ"), pygame.KSCAN_O).wait(500).key(ord("з"), pygame.KSCAN_P)
    assert verdicts(party) == [("Blue", "won")]
    assert sorted(party.screen.presenter.keys.values()) == ["Esc", "O", "P", "Q", "W"]


def test_keys_work_beside_a_real_board(open_party):
    party = open_party(real=True).deal(**A_DOUBLE_NEXT).flip("red", "blue").wait(300)
    post(pygame.KEYDOWN, pygame.K_p, pygame.KSCAN_P)
    party.wait(1).wait(1).press("red slap")
    assert verdicts(party) == [("Blue", "won"), ("Red", "late")]


def test_a_held_key_is_one_press(party):
    party.deal(**NO_PATTERN_YET).flip("red")
    for _ in range(20):
        post(pygame.KEYDOWN, pygame.K_w, pygame.KSCAN_W)
        party.wait(100)
    assert verdicts(party) == [("Red", "early")]


def test_keys_down_and_up_in_one_pump_count_and_share_a_stamp(party):
    party.deal(**A_DOUBLE_NEXT).flip("red", "blue").wait(300)
    for scancode in (pygame.KSCAN_P, pygame.KSCAN_W):
        post(pygame.KEYDOWN, 0, scancode)
        post(pygame.KEYUP, 0, scancode)
    party.wait(50)
    first, second = saved_games(party)[0].inputs[-2:]
    assert first.at_us == second.at_us
    assert dict(verdicts(party)) == {"Red": "won", "Blue": "tied"}


def test_an_arcade_encoder_that_types_menu_keys_is_bound_on_screen(open_party):
    party = open_party().choose("More", "Screen and keys", "Keys", "Red")
    party.key(pygame.K_LCTRL, pygame.KSCAN_LCTRL).key(pygame.K_UP, pygame.KSCAN_UP)
    assert party.rows["Red"] == "flip Left Ctrl, slap Up"
    party = open_party().key(pygame.K_UP, pygame.KSCAN_UP)
    assert party.at_table
    party.deal(**NO_PATTERN_YET).key(pygame.K_LCTRL, pygame.KSCAN_LCTRL)
    assert party.game.referee.flips == 1


def test_taking_anothers_key_gives_them_yours(party):
    party.choose("More", "Screen and keys", "Keys", "Red").key(pygame.K_p, pygame.KSCAN_P)
    labels = key_labels(party.key(pygame.K_ESCAPE).settings)
    assert (labels[control("red flip")], labels[control("blue slap")]) == ("P", "Q")
    assert party.choose("The usual keys").rows["Red"] == "flip Q, slap W"


def test_a_box_with_no_keyboard_can_leave_the_question(party):
    party.choose("More", "Screen and keys", "Keys", "Red").press("blue slap")
    assert party.rows["Red"] == "flip Q, slap W"


@pytest.mark.parametrize(("second", "still_timing"), [("9H", True), ("8H", False)])
def test_keys_are_read_often_for_as_long_as_a_stamp_can_matter(party, second, still_timing):
    screen = party.deal(red="9C 4D", blue=f"{second} 5S").flip("red", "blue").screen
    party.wait(2900)
    assert screen.timing
    party.wait(9000)
    assert screen.timing is still_timing
