"""Arcade encoders and game controllers, through the whole program."""

import json
import sys

import pygame
import pytest

from slaptable.store.store import Store
from slaptable.system.doctor.buttons import usb_buttons
from slaptable.system.doctor.finding import Grade
from slaptable.table.events import Verdict
from slaptable.ui.devices.usb import UsbSetupScreen
from slaptable.wiring.input_sources import Device
from slaptable.wiring.model import PI_WIRING, Wiring
from slaptable.wiring.usb import UsbDevice
from tests.support.party import A_DOUBLE_NEXT, verdicts

ENCODER = UsbDevice("0079:0006", "Generic USB Joystick", port="usb-1.1")
PAD, TWIN = (UsbDevice("045e:028e", "Pad", port=f"usb-1.{port}") for port in (2, 3))


def answer(party, device, *buttons):
    for button in buttons:
        party.tap(device, button)
    return party


def set_up_a_pad(party, pad):
    """For the first place with no buttons: slap is 0, flip is 1, and there are no others."""
    party.usb.plug(pad)
    answer(party.wait(20), pad, 5, 0, 1)
    while isinstance(party.screen, UsbSetupScreen):
        party.tap(pad, 0)
    return party


@pytest.fixture
def arcade(open_party):
    """One encoder for all four places: slap is twice the place, and flip the next button."""
    return answer(open_party(plugged_in=[ENCODER]), ENCODER, 11, *range(8), 9)


def test_an_unknown_device_is_asked_the_first_boots_questions_and_remembered(open_party):
    party = open_party(plugged_in=[ENCODER]).wait(300)
    assert party.notices.line == "New: Generic USB Joystick. Press a button on it to set it up."
    asked = [str(party.tap(ENCODER, button).screen.finder.asking) for button in (11, 0, 1, 0)]
    assert asked == [
        "Red's slap button",
        "Red's flip button",
        "Blue's slap button",
        "Green's slap button",
    ]
    assert answer(party, ENCODER, 4, 5, 0, 0).title == "slaptable"

    party = open_party(plugged_in=[ENCODER])
    assert party.inputs.places_of(Device.USB) == {0, 2}
    assert party.tap(ENCODER, 0).game.deal.rules.dead_heat_us == 1_000


@pytest.mark.parametrize("order", [(0, 2), (2, 0)])
def test_presses_in_one_report_are_a_dead_heat_whatever_their_numbers(arcade, order):
    arcade.deal(red="9C 4D 2C 6D", blue="9H 5S").tap(ENCODER, 1).tap(ENCODER, 3)
    arcade.usb.report(ENCODER, *order)
    assert dict(verdicts(arcade.wait(50))) == {"Blue": Verdict.WON, "Red": Verdict.TIED}


def test_the_next_report_is_late(arcade):
    arcade.deal(red="9C 4D 2C 6D", blue="9H 5S").tap(ENCODER, 1).tap(ENCODER, 3)
    arcade.usb.report(ENCODER, 0)
    arcade.wait(8).usb.report(ENCODER, 2)
    assert verdicts(arcade.wait(50)) == [("Red", Verdict.WON), ("Blue", Verdict.LATE)]


def test_a_worn_switch_on_an_encoder_flips_one_card(arcade):
    arcade.deal(red="KC 4D", blue="2H 5S 7S").tap(ENCODER, 1)
    for down, ms in ((True, 256), (False, 24), (True, 8), (False, 400)):
        arcade.usb.report(ENCODER, 3, down=down)
        arcade.wait(ms)
    assert arcade.game.referee.flips == 2


def test_two_of_one_model_keep_their_places_even_if_one_changes_port(open_party):
    set_up_a_pad(set_up_a_pad(open_party(), PAD), TWIN)
    moved = PAD._replace(port="usb-1.4")
    for devices, red in (([TWIN, PAD], PAD), ([moved, TWIN], moved)):
        party = open_party(plugged_in=devices).deal(**A_DOUBLE_NEXT)
        party.tap(red, 1).tap(TWIN, 1).tap(TWIN, 0)
        assert verdicts(party) == [("Blue", Verdict.WON)]


def test_a_hold_takes_the_first_question_to_another_place(party):
    party.usb.plug(PAD)
    party.wait(20).tap(PAD, 5).tap(PAD, 5, 1100).tap(PAD, 5, 1100)
    assert answer(party, PAD, 0, 1, 0, 0).inputs.places_of(Device.USB) == {2}


def test_a_pad_plays_beside_a_box_at_a_place_that_the_box_has_not(open_party):
    box = Wiring({place: PI_WIRING.places[place] for place in (0, 2)})
    party = set_up_a_pad(open_party(real=True, wiring=box), PAD)
    assert [party.inputs.device_at(n) for n in range(3)] == [Device.BOX, Device.USB, Device.BOX]
    party.deal(**A_DOUBLE_NEXT).flip("red").tap(PAD, 1).usb.report(PAD, 0)
    assert verdicts(party.wait(2).press("red slap")) == [("Blue", "won"), ("Red", "late")]
    assert party.deal(red="2C", green="3C").game.deal.rules.dead_heat_us == 0


def test_with_only_buzzers_the_table_flips(open_party):
    party = answer(open_party(plugged_in=[ENCODER]), ENCODER, 9, 0, 0, 1, 2, 3, 0)
    assert party.deal(**A_DOUBLE_NEXT).wait(2500).game.referee.flips == 2


def test_a_new_pi_with_only_usb_buttons_is_never_asked_for_pins_again(open_party):
    box = {"real": True, "wiring_is_saved": False, "plugged_in": [ENCODER]}
    party = answer(open_party(**box), ENCODER, 9, 0, 1, 2, 3, 0, 0, 0)
    assert (party.title, party.inputs.places) == ("slaptable", {0, 1})
    party = open_party(**box)
    assert (party.title, party.inputs.places) == ("slaptable", {0, 1})


def test_unplugging_pauses_and_plugging_in_again_needs_no_questions(party):
    set_up_a_pad(party, PAD).deal(**A_DOUBLE_NEXT).usb.report(PAD, 0)
    party.wait(50).usb.unplug(PAD)
    assert party.until(lambda: not party.at_table, within_s=1).title == "Paused"
    assert not party.wait(100).inputs.down
    party.usb.plug(PAD)
    assert party.wait(1000).tap(PAD, 0).wait(2000).tap(PAD, 1).game.referee.flips == 1


def test_another_controller_can_be_set_up_in_a_pause_but_never_interrupts_play(party):
    set_up_a_pad(party, PAD).deal(**A_DOUBLE_NEXT).usb.plug(ENCODER)
    assert party.wait(20).tap(ENCODER, 0).at_table
    party.usb.unplug(PAD)
    party.until(lambda: not party.at_table).usb.unplug(ENCODER)
    assert set_up_a_pad(party, ENCODER).title == "Paused"
    assert party.inputs.device_at(0) is Device.USB


def test_unplugging_a_pad_that_nobody_plays_on_stops_nothing(party):
    set_up_a_pad(party, PAD).deal(blue="2C 4C", green="3C 5C").usb.unplug(PAD)
    assert party.wait(4000).at_table


def test_the_button_test_and_the_menu_know_them(arcade, written):
    arcade.choose("More", "Service", "Button test")
    assert written.count("USB") >= 9
    arcade.choose("Hold").key(pygame.K_ESCAPE).choose("USB buttons", "Forget Generic")
    assert not arcade.store.controllers.known
    assert arcade.inputs.device_at(0) is Device.KEYS


def test_a_bad_entry_in_the_file_costs_only_that_device(tmp_path):
    known = [{"model": "a", "buttons": {"0": "Red Slap"}}, {"model": "b", "buttons": {"0": "pink"}}]
    (tmp_path / "controllers.json").write_text(json.dumps({"version": 1, "known": known}))
    with Store(tmp_path) as store:
        assert [device.buttons for device in store.controllers.known] == [{0: "red slap"}]
        assert store.take_notices() == ["Ignored in controllers.json: device 2."]


@pytest.mark.skipif(sys.platform != "linux", reason="reads sysfs")
def test_the_doctor_names_a_controller_and_passes_over_a_keyboard_and_a_mouse(tmp_path):
    for number, keys in enumerate(["fffffffffffffffe", "1f0000 0 0 0 0", "fff00000000 0 0 0 0"]):
        files = {"name": "Pad", "uniq": "", "phys": "", "id/vendor": "1", "id/product": str(number)}
        for name, text in (files | {"capabilities/key": keys}).items():
            path = tmp_path / f"sys/class/input/event{number}/device" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    assert (
        "may not read Pad, at " + str(tmp_path / "dev/input/event2") in usb_buttons(tmp_path).detail
    )
    (tmp_path / "dev/input").mkdir(parents=True)
    (tmp_path / "dev/input/event2").touch()
    assert usb_buttons(tmp_path)[:2] == (Grade.WARN, "Pad is not set up.")


def test_the_table_starts_flipping_for_a_buzzer_that_is_set_up_in_a_pause(party):
    party.deal(**A_DOUBLE_NEXT).press("menu").until(lambda: not party.at_table).usb.plug(PAD)
    answer(party.wait(20), PAD, 5, 0, 0, 0, 0, 0, 0)
    assert party.choose("Resume").wait(3000).game.referee.flips == 1


def test_unplugging_ends_the_questions(party):
    party.usb.plug(PAD)
    party.wait(20).tap(PAD, 0).usb.unplug(PAD)
    assert party.wait(20).title == "slaptable"
