"""Phones through the whole program, over a pretend network."""

from random import Random

import pygame
import pytest

from slaptable.boards.phones.handset import MOST_WAIT_US
from slaptable.boards.phones.source import AWAY_US, PhoneSource
from slaptable.session.start_options import StartOptions
from slaptable.table.deal import Seat
from slaptable.table.events import Verdict
from slaptable.ui.people.call import CallScreen
from slaptable.wiring.input_sources import Device
from slaptable.wiring.places import PLACES
from tests.support.clock import FakeClock
from tests.support.devices import FakeNetwork, FakePhone
from tests.support.drain import drain
from tests.support.party import A_DOUBLE_NEXT, NO_PATTERN_YET, SLAP_ONLY, unrendered, verdicts
from tests.support.saving import duel


@pytest.fixture
def party(open_party):
    return open_party(StartOptions(phones=True)).wait(400)


def lag_ms(party):
    return (party.now_us - party.inputs.horizon_us) / 1000


def test_phones_are_off_until_they_are_chosen_and_go_off_again(open_party):
    party = open_party()
    assert party.box.phones is None
    assert party.choose("People", "Phones").title == "Phones"
    party.phone("red", "Ann")
    party.choose("Hold: phones off")
    assert party.network.is_closed
    assert party.inputs.device_at(0) is Device.KEYS


def test_guests_type_or_pick_a_name_take_a_place_and_start_the_game(party):
    ann, fox = party.phone("blue", "  ann "), party.phone()
    assert (ann.view["own"]["words"], fox.view["people"]) == ("■ Blue · ann", ["Fox"])
    fox.send("take", place=3, name="FOX")
    game = party.wait(400).touch(fox, "slap").game
    assert [(seat.place, seat.name) for seat in game.seats] == [(1, "ann"), (2, ""), (3, "Fox")]
    assert game.deal.rules.dead_heat_us == 5_000


@pytest.mark.parametrize(
    ("place", "name", "why"),
    [
        ("red", "Bob", "Another phone has Red"),
        ("blue", "ANN", "Ann is on another phone"),
        ("blue", "小明", "cannot draw"),
        ("blue", "x" * 17, "up to 16"),
    ],
)
def test_a_refusal_says_why(party, place, name, why):
    party.phone("red", "Ann")
    assert why in party.phone(place, name).view["trouble"]


def test_a_phone_is_lit_like_its_lamps(party):
    red = party.phone("red")
    party.deal(**A_DOUBLE_NEXT).wait(200)
    assert red.lit == ["flip"]
    party.touch(red, "flip").flip("blue").wait(300).touch(red, "slap")
    assert red.lit == ["slap"]


def test_the_finger_that_landed_first_wins_though_it_is_heard_last(party):
    near, far = party.phone("red", "Ann"), party.phone("blue", "Bob", delay_ms=80, jitter_ms=40)
    party.wait(3000).deal(**A_DOUBLE_NEXT).touch(near, "flip").touch(far, "flip").wait(300)
    far_arrives_us = far.touch("slap")
    party.wait(10)
    assert near.touch("slap") < far_arrives_us
    assert verdicts(party.wait(400)) == [("Bob", Verdict.WON), ("Ann", Verdict.LATE)]


def test_races_ten_milliseconds_apart_have_no_wrong_winner_in_a_thousand():
    clock = FakeClock()
    network, rng = FakeNetwork(clock), Random(1)
    source = PhoneSource(network, clock)
    phones = FakePhone(network), FakePhone(network, 80, 40)

    def wait(ms):
        clock.advance(1000 * ms)
        return [press for press in source.poll() if press.down]

    wait(300)
    for place, guest in enumerate(source.guests):
        source.give_place(guest, place)
        source.show(guest, {"own": place + 1})
    wait(5000)
    wrong = wrong_by_arrival = 0
    for _ in range(1000):
        first, arrivals_us, presses = rng.randrange(2), {}, []
        for place in (first, 1 - first):
            arrivals_us[place] = phones[place].touch("slap")
            phones[place].touch("slap", down=False)
            presses += wait(10)
        presses += [press for _ in range(40) for press in wait(rng.randrange(2, 12))]
        stamps_us = {press.control.place: press.at_us for press in presses}
        wrong += stamps_us[1 - first] - stamps_us[first] <= source.dead_heat_us
        wrong_by_arrival += arrivals_us[1 - first] < arrivals_us[first]
    print(f"wrong or level: {wrong}; by order of arrival: {wrong_by_arrival}")
    assert wrong == 0
    assert 450 < wrong_by_arrival < 550


def test_a_slow_phone_holds_the_table_up_a_little_and_a_silent_one_not_at_all(party):
    phone = party.phone("red")
    assert lag_ms(party.wait(500)) <= 90
    phone.delay_ms = 600
    assert max(lag_ms(party.wait(10)) for _ in range(200)) == MOST_WAIT_US / 1000
    phone.sleep()
    assert lag_ms(party.wait(1700)) == 0


def test_a_press_that_comes_too_late_is_dropped_and_never_burned(party):
    phone = party.phone("red")
    party.wait(1000).deal(**NO_PATTERN_YET).touch(phone, "flip")
    phone.delay_ms = 400
    assert verdicts(party.touch(phone, "slap").wait(1000)) == []


def test_an_altered_page_can_neither_backdate_far_nor_postdate(party):
    phone = party.phone("red", "Ann")
    party.wait(1000).deal(**A_DOUBLE_NEXT).touch(phone, "flip").flip("blue").wait(900)
    phone.touch("slap", ago_us=700_000)
    assert verdicts(party.wait(300)) == []
    phone.touch("slap", ago_us=-5_000_000)
    assert verdicts(party.wait(300)) == [("Ann", Verdict.WON)]


@pytest.mark.parametrize("mishap", ["sleep", "drop", "load"])
def test_a_phone_gets_its_place_back_with_its_clock_right(party, mishap):
    phone = party.phone("red", "Ann")
    party.deal(**A_DOUBLE_NEXT).touch(phone, "flip").flip("blue")
    phone.touch("flip")
    party.wait(100)
    getattr(phone, mishap)()
    assert not party.wait(1400).inputs.down
    phone.wake() if phone.is_asleep else phone.load()
    game = party.wait(500).game
    lain_us = party.now_us - game._origin_us - game.referee.shown_us
    party.touch(phone, "slap")
    assert game.scorecard.seats[0].reactions_us == [pytest.approx(lain_us, abs=1000)]


def test_a_place_is_kept_for_a_phone_that_is_away_but_not_for_ever(party):
    party.phone("red", "Ann").drop()
    assert "Ann’s place" in party.wait(50).phone("red", "Bob").view["trouble"]
    party.phone("red", "Ann").drop()
    party.step_us = 100_000
    assert "Bob" in party.wait(AWAY_US / 1000 + 100).phone("red", "Bob").view["own"]["words"]


def test_nobody_takes_over_somebody_elses_cards_but_a_latecomer_is_in_the_rematch(party):
    party.choose("Play").wait(1300)
    assert "Fox’s place" in party.phone("red", "Bob").view["trouble"]
    party.phone("blue", "Cy")
    party.press("menu").until(lambda: not party.at_table).choose("End the game", "Rematch")
    assert [seat.name for seat in party.game.seats] == ["Fox", "Cy", ""]


def test_a_game_from_the_command_line_can_be_joined_as_it_is_played(open_party):
    party = open_party(StartOptions(seats=(Seat(0), Seat(1)), phones=True))
    assert party.game.deal.rules.dead_heat_us == 5_000
    assert party.phone("blue").view["own"]


def test_a_phones_times_follow_the_person_but_stay_out_of_the_hall_of_fame(party):
    phone = party.phone("red", "Ann")
    ann = party.store.people.known[0]
    party.navigator.start(duel(ann.seat(0), Seat(1)))
    party.wait(1300).touch(phone, "flip").flip("blue").wait(300).touch(phone, "slap").press(
        "blue slap"
    )
    drain(party.until(lambda: not party.at_table).store)
    fame = {record.name: (record.wins, record.slaps) for record in party.store.hall_of_fame}
    assert fame == {"Ann": (1, 0), "Blue": (0, 1)}
    assert len(ann.reactions_us) == 1


def refused(party, phone):
    """Holds slap on each row that is barred to phones, and returns their labels."""
    menu, done = party.menu, []
    for index, item in enumerate(menu.cursor.page.items):
        menu.cursor.select(index)
        if item.act and item.bars_phones:
            page = menu.cursor.page.title
            party.touch(phone, "slap", 2500)
            assert (party.screen, party.title) == (menu, page), item.label
            done.append(item.label)
    return done


def test_a_phone_can_never_choose_the_service_menu_or_anything_that_destroys(party):
    phone = party.phone("red")
    assert refused(party, phone) == ["Hold: phones off"]
    assert refused(party.choose("Menu", "People"), phone) == ["Rename or forget"]
    assert refused(party.choose("Back", "More"), phone) == ["Service"]
    party.choose("Service").touch(phone, "flip").touch(phone, "slap")
    assert (party.title, party.menu.cursor.selected) == ("Service", 0)
    party.choose("Sound").touch(phone, "flip")
    assert party.menu.cursor.selected == 0
    party.key(pygame.K_ESCAPE).key(pygame.K_ESCAPE).choose("Back", "Play").wait(1300)
    party.touch(phone, "flip", 1700).until(lambda: not party.at_table).wait(1000)
    assert refused(party, phone) == ["Restart", "End the game"]
    assert "A phone cannot do that" in party.notices.line


def start_a_night(party, *phones):
    party.choose("Menu", "People", "Game night", "Start").wait(400)
    guests = [party.phone("red", name) for name in phones]
    return party.key(pygame.K_ESCAPE).wait(500), guests


def test_at_a_game_night_phones_sign_in_and_go_wherever_their_people_are_called(party):
    ann = party.phone("red", "Ann")
    _, phones = start_a_night(party, "Bob", "Cy", "Di", "Ed")
    phones = dict(zip(("Ann", "Bob", "Cy", "Di", "Ed"), (ann, *phones), strict=True))
    assert phones["Ed"].view["own"]["words"] == "Ed: wait for your game"
    for _ in range(2):
        called = party.screen.call.called
        for place, key in list(called.items()):
            phone = phones[party.store.people.get(key).name]
            assert PLACES[place].name in phone.view["own"]["words"]
            party.touch(phone, "slap")
        seats = party.until(lambda: party.at_table).game.seats
        party.step_us = 40_000
        with unrendered():
            party.play({"red": 300, "blue": 500, "green": 600, "yellow": 700})
        party.step_us = 10_000
        party.until(lambda: isinstance(party.screen, CallScreen)).wait(500)
    assert "Ed" in [seat.name for seat in seats]


def test_somebody_who_joins_on_a_scorecard_is_in_the_rematch_at_the_next_level(party):
    with unrendered():
        party.choose("Play").play_unevenly(Random(1), red=580)
    bob = party.wait(2600).phone("blue", "Bob")
    seats = party.touch(bob, "slap").game.seats
    assert [seat.name or seat.player for seat in seats] == ["Fox", "Bob", "level21"]


def test_a_phone_chooses_and_renames_nobody_while_people_are_choosing(party):
    party.choose("Menu", "People", "Who is playing").wait(400)
    bob = party.phone("blue", "Bob")
    assert party.screen.choosers[1].person.name == "Bob"
    assert not party.touch(bob, "flip").screen.choosers[1].is_busy
    assert party.wait(1500).touch(bob, "slap").rows["Blue"] == "Bob"


def test_somebody_who_leaves_and_comes_back_in_a_game_is_in_the_rematch(party):
    bob = party.phone("blue", "Bob")
    party.choose("Play").wait(1300)
    bob.send("leave")
    party.wait(300).phone("yellow", "Bob")
    party.press("menu").until(lambda: not party.at_table).choose("End the game", "Rematch")
    assert [seat.name for seat in party.game.seats] == ["Fox", "Bob", ""]


def test_the_pause_menu_offers_a_computers_seat_to_whoever_took_its_place(party):
    party.choose("Play").wait(1300).phone("green", "Cy")
    party.press("menu").until(lambda: not party.at_table).choose(*["Green"] * 4)
    assert party.rows["Green"] == "Cy"


def test_nobody_takes_a_seat_in_a_drill(party):
    party.choose("Menu", "Lessons", "Drill")
    assert "Fox’s place" in party.phone("red", "Bob").view["trouble"]


def test_nobody_is_turned_out_from_real_buttons_and_a_phone_that_goes_leaves_them_be(open_party):
    party = open_party(StartOptions(phones=True), real=True, wiring=SLAP_ONLY).wait(400)
    assert "Fox’s place" in party.phone("red", "Bob").view["trouble"]
    phone = party.phone("red", "Fox")
    assert 0 not in party.inputs.slap_only
    phone.drop()
    assert 0 in party.wait(50).inputs.slap_only
