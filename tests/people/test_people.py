"""People: joining, names, pictures, and all that follows a person and not a place."""

import pygame
import pytest

from slaptable.app.cli import main
from slaptable.session.people import ANIMALS, MAX_NAME_LENGTH, People, Person
from slaptable.session.presets import choose
from slaptable.session.settings import SITTERS
from slaptable.session.start_options import StartOptions
from slaptable.store.records.database import read_totals
from slaptable.table.deal import Seat
from slaptable.table.files.replay import replay
from slaptable.ui.draw.animals import portrait
from slaptable.ui.draw.wording import name_of
from slaptable.wiring.model import PI_WIRING, Wiring
from tests.support.drain import drain
from tests.support.look import pixels
from tests.support.party import SLAP_ONLY, finish_a_game, saved_games
from tests.support.saving import duel, play_duel, wins

BOXES = pytest.mark.parametrize("box", [{}, {"wiring": SLAP_ONLY}], ids=["two buttons", "one"])


def who(party):
    return party.choose("People", "Who is playing").wait(400)


def back_to_the_menu(party):
    return party.key(pygame.K_ESCAPE).wait(400)


def type_text(party, text):
    for letter in text:
        if letter == "\b":
            party.key(pygame.K_BACKSPACE)
        else:
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=letter))
            party.key(ord(letter.lower()), pygame.KSCAN_W)
    return party


def name(party, place, text):
    type_text(who(party).pick(place, "Type a name"), text).key(pygame.K_RETURN)
    return back_to_the_menu(party)


def play(party, **reactions_ms):
    """A short game from the first menu."""
    choose(party.settings, "time_limit_s", 40)
    party.menu.invalidate()
    drain(party.choose("Play").wait(1300).play(reactions_ms).store)
    return party


def person(party, name):
    return next(person for person in party.store.people.known if person.name == name)


def test_every_ready_made_name_has_a_picture_of_its_own():
    assert len({pixels(portrait(animal, 40)) for animal in (*ANIMALS, "")}) == len(ANIMALS) + 1


def test_newcomers_look_unlike_each_other_for_as_long_as_can_be():
    people = People()
    for _ in range(len(ANIMALS) + 2):
        people.welcome(people.newcomer())
    assert len({person.picture for person in people.known}) == len(ANIMALS)
    assert [person.name for person in people.known[:3]] == ["Owl 2", "Fox 2", "Octopus"]


@BOXES
def test_grandma_is_spelt_within_30_presses_of_her_own_buttons(open_party, box):
    party = who(open_party(real=True, **box))
    party.presses = 0
    party.pick("red", "Spell a name").spell("red", "grandma")
    assert party.presses <= 30
    assert back_to_the_menu(party).rows["Red"] == "Grandma"


def test_a_name_is_spelt_with_accents_spaces_and_digits(party):
    who(party).pick("red", "Spell a name").spell("red", "zoeé")
    assert back_to_the_menu(party).rows["Red"] == "Zoé"
    who(party).pick("red", "Spell a name").spell("red", "jo-ann 2")
    assert back_to_the_menu(party).rows["Red"] == "Jo-Ann 2"


def test_everyone_chooses_at_once(party):
    party.press("blue slap").wait(400).press("yellow slap").pick("red", "Spell a name")
    party.push("blue slap").push("yellow slap").push("red slap").wait(50)
    for place in ("blue", "yellow", "red"):
        party.push(f"{place} slap", down=False)
    party.wait(50).pick("blue", "New picture", "Lion").spell("red", "l").wait(3000)
    assert list(party.rows.values())[1:5] == ["Al", "Lion", "Easy", "Frog"]


def test_a_typed_name_is_tidied_and_its_keys_press_no_buttons(party):
    name(party, "red", " Zoe\N{COMBINING DIAERESIS}x\b w ")
    assert party.choose("Play").game.seats[0].name == "Zoë w"


def test_a_name_has_a_limit_and_still_opens_next_time(open_party):
    name(open_party(), "red", "W" * 30)
    assert open_party().rows["Red"] == "W" * MAX_NAME_LENGTH


@pytest.mark.parametrize("letter", "明مह😀\N{RIGHT-TO-LEFT OVERRIDE}\N{DEVANAGARI SIGN VIRAMA}")
def test_a_letter_that_the_font_lacks_is_refused_as_it_is_typed(party, letter):
    speller = (
        type_text(who(party).pick("red", "Type a name"), "Жo" + letter).screen.choosers[0].speller
    )
    assert (speller.text, "Latin, Greek and Cyrillic" in speller.refusal) == ("Жo", True)


def test_an_old_name_that_cannot_be_drawn_gives_way_on_screen_to_its_picture():
    assert name_of(Person("小明", "小明", "panda")) == "Panda"
    assert name_of(Seat(1, name="小明")) == "Blue"


def test_a_terminal_gets_no_control_characters_but_keeps_joiners(party, capsys):
    persian, trick = "علی\N{ZERO WIDTH NON-JOINER}رضا", "a\N{RIGHT-TO-LEFT OVERRIDE}b"
    path = play_duel(party.store, deal=duel(persian, trick)).path
    for command in (["records"], ["replay", str(path)]):
        main(command)
        printed = capsys.readouterr().out
        assert (persian in printed, "a?b" in printed) == (True, True)


def test_somebody_elses_name_is_refused(party):
    name(party.join("blue"), "red", "Sam")
    type_text(who(party).pick("blue", "Type a name"), "SAM").key(pygame.K_RETURN)
    assert party.screen.choosers[1].speller.refusal.startswith("There is already a Sam")


def test_a_box_offers_typing_only_once_it_has_seen_a_keyboard(open_party):
    party = open_party(real=True)
    party.window.owns_screen = True
    assert "Type a name" not in party.choose("People", "Rename", "Fox").rows
    assert "Type a name" in party.key(pygame.K_LEFT).choose("Back", "Fox").rows


def test_reactions_and_a_handicap_follow_a_person_to_another_place(party):
    play(party, red=300).choose("Menu", "More", "Even it up", "Fox", "Fox", "Back", "Back")
    party.press("blue slap").wait(400).pick("blue", "Fox").wait(3000)
    assert list(party.rows.values())[1:3] == ["Empty", "Fox"]
    seat = party.choose("Play", place="blue").game.seats[0]
    assert (seat.place, seat.handicap_ms) == (1, 25)
    assert set(party.navigator.games.series.recent_us[seat.key]) == {300_000}


def test_the_next_guest_at_a_place_inherits_nothing(party):
    party.join("green").choose("Rules", "Rules", "Rules")
    play(party, red=300, green=1000).choose("Swap players").wait(400)
    party.pick("red", "Someone else", "Frog").wait(1600).press("red slap")
    gran, other = party.game.seats
    assert (gran.name, other.name, person(party, "Frog").reactions_us) == ("Frog", "Owl", [])
    assert gran.handicap_ms < 400  # as for anybody unknown. Fox had about 700


def test_a_stranger_at_an_emptied_place_is_somebody_new(party):
    name(party.join("blue"), "blue", "Tom").select("Blue").key(pygame.K_LEFT)
    assert party.rows["Blue"] == "Empty"
    assert party.select("Play").wait(4100).join("blue").rows["Blue"] != "Tom"


def test_stepping_a_place_round_its_choices_loses_nobody(party):
    assert (
        name(party.join("blue"), "blue", "Tom").choose(*["Blue"] * len(SITTERS)).rows["Blue"]
        == "Tom"
    )


def test_a_person_called_red_is_not_the_nameless_red(party):
    drain(finish_a_game(party).store)
    play(name(party.choose("Menu"), "red", "Red"), red=300)
    assert [record.games for record in party.store.hall_of_fame if record.name == "Red"] == [1, 1]


def test_a_newcomer_who_slaps_on_the_scorecard_is_in_the_rematch(party):
    play(party, red=300).wait(2100).press("yellow slap").wait(400).press("yellow slap").wait(2600)
    assert [seat.name for seat in party.game.seats] == ["Fox", "", "Owl"]


def test_somebody_who_thinks_better_of_joining_leaves_no_trace(party):
    party.press("green slap").wait(400).pick("green", "Cancel").wait(3000)
    assert (party.rows["Green"], len(party.store.people.known)) == ("Easy", 1)


def test_after_a_command_line_game_the_menu_has_nobody_at_an_unwired_place(open_party):
    wiring = Wiring({place: PI_WIRING.places[place] for place in (1, 3)})
    party = open_party(StartOptions(seats=(Seat(0), Seat(1, "easy"))), wiring=wiring)
    party.key(pygame.K_ESCAPE).choose("End the game", "Menu", "Play", place="blue")
    assert party.game.human_places == [1]


def test_renaming_and_forgetting_outlive_a_rebuild_of_the_records(open_party, tmp_path, capsys):
    party = play(open_party().join("green"), red=300, green=400).choose("Menu", "People", "Rename")
    party.choose("Fox", "Spell a name").wait(400).spell("red", "ada").wait(400)
    party.choose("Back", "Owl", "Forget")
    assert list(party.rows) == ["Ada", "Back"]
    party.close()
    assert [name for _, name in read_totals(tmp_path / "home")[0].names] == ["Fox"]
    for path in tmp_path.glob("home/records.sqlite*"):
        path.unlink()
    drain((party := open_party()).store)
    party.choose("People")
    assert (wins(party.store), len(party.store.people.known)) == ({"Ada": (1, 1)}, 1)
    main(["records"])
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["Player", "Ada"]


def test_if_the_peoples_file_is_lost_they_come_back_from_the_records(open_party, tmp_path):
    play(name(open_party(), "red", "Ada"), red=300).close()
    (tmp_path / "home" / "people.json").unlink()
    assert "Ada" in open_party().choose("People", "Rename").rows


# Handing a seat to a computer


def hand_red_to(party, value):
    party.press("menu").until(lambda: not party.at_table).select("Red")
    for _ in range(8):
        if party.rows["Red"] == value:
            return party.choose("Resume" if "Resume" in party.rows else "Watch").wait(1900)
        party.key(pygame.K_RIGHT)
    raise AssertionError(value)


def start(party, limit_s=60):
    choose(party.settings, "time_limit_s", limit_s)
    party.menu.invalidate()
    return party.choose("Play").wait(1300)


def test_a_stand_ins_reactions_are_never_the_persons(party):
    game = hand_red_to(start(party), "Expert computer").game
    party.until(lambda: game.scorecard.seats[0].reactions_us, within_s=100)
    hand_red_to(party, "Fox").play({"red": 500})
    assert set(person(party, "Fox").reactions_us) == {500_000}


def test_a_seat_taken_back_in_a_rematch_is_the_persons_in_the_records(party):
    hand_red_to(start(party), "Expert computer").press("menu").choose("Restart").wait(100)
    hand_red_to(party, "Fox").play({"red": 250})
    drain(party.store)
    assert wins(party.store) == {"Fox": (1, 1)}
    assert saved_games(party)[-1].seatings[-1].seats[0].name == "Fox"


def test_a_win_that_a_computer_set_up_is_not_the_persons(party):
    game = hand_red_to(start(party, limit_s=120), "Expert computer").game
    party.until(lambda: game.referee.game.counts[0] > 35, within_s=100)
    drain(hand_red_to(party, "Fox").play({"red": 250}).store)
    assert (game.referee.winner, wins(party.store)) == (0, {"Fox": (1, 0)})


def test_a_stand_in_has_its_own_name_and_handicap_and_the_person_gets_theirs_back(party):
    person(party, "Fox").reactions_us = [300_000] * 5
    game = party.choose("Rules", "Rules", "Rules", "Play").wait(1300).game
    dealt = game.seats[0]
    assert dealt.handicap_ms > 400
    hand_red_to(party, "Beginner computer")
    assert (game.seats[0].label, game.referee.handicaps_ms[0]) == ("Red", 0)
    assert game.referee.handicaps_ms[1] > 700
    hand_red_to(party, "Fox")
    assert (game.seats[0], game.referee.handicaps_ms) == (dealt, [dealt.handicap_ms, 0])


def test_a_handicap_set_by_hand_is_not_left_to_the_stand_in(party):
    game = party.choose("More", "Even it up", "Fox", "Fox", "Back", "Back", "Play").game
    assert hand_red_to(party.wait(1300), "Easy computer").game.referee.handicaps_ms == [0, 0]
    hand_red_to(party, "Fox")
    assert (
        replay(saved_games(party)[0]).referee.handicaps_ms == game.referee.handicaps_ms == [25, 0]
    )


def test_the_pause_menu_shows_the_last_race(party, written):
    party.deal(red="9C 4D 2C", blue="9H 5S 7S").flip("red", "blue").race({"blue": 311, "red": 324})
    party.wait(1600).flip("blue").press("menu").until(lambda: not party.at_table)
    written.clear()
    party.choose("The last race")
    assert {"Double!", "by 13.0 ms", "won", "+13.0 ms"} <= set(written)


def test_a_second_person_at_a_laptop_is_told_what_has_changed(party):
    note = party.join("blue").menu.cursor.page.note
    assert note == (
        "Flip and slap: Red Q W, Blue O P. Not F and Space. "
        "A computer still plays Green: Empty takes it out."
    )
