import pygame

from slaptable.session.settings import MAX_NAME_LENGTH
from tests.support.drain import drain


def type_name(party, text, place="Red"):
    party.choose("More", "Names", place, "Type a name")
    for letter in text:
        if letter == "\b":
            party.key(pygame.K_BACKSPACE)
        else:
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=letter))
            party.key(ord(letter.lower()), pygame.KSCAN_W)
    return party.key(pygame.K_RETURN).choose("Back", "Back")


def test_a_name_is_spelt_with_the_buttons_accents_and_all(party):
    party.choose("More", "Names", "Red", "Spell a name")
    party.choose("A ", "E", "Accent", "T ", "X", "Rub out", "T ", "V", "A ", "E", "Done")
    assert party.rows["Red"] == "Éve"


def test_a_typed_name_is_tidied_and_its_keys_press_no_buttons(party):
    type_name(party, " Zoe\N{COMBINING DIAERESIS}x\b w ")
    assert party.choose("Play").game.seats[0].name == "Zoë w"


def test_a_name_has_a_limit_and_still_opens_next_time(open_party):
    type_name(open_party(), "W" * 30)
    assert open_party().settings.places[0].name == "W" * MAX_NAME_LENGTH


def test_records_go_under_the_name_and_it_is_offered_to_another_place(party):
    drain(type_name(party, "Åsa").choose("Time limit", "Play").play({"red": 250}).store)
    assert [(p.name, p.games, p.fastest_us // 20_000) for p in party.store.hall_of_fame] == [
        ("Åsa", 1, 12)
    ]
    party.choose("Menu", "More", "Names", "Red", "No name", "Back", "Back")
    party.press("blue slap").choose("More", "Names", "Blue", "Åsa")
    assert party.rows == {"Red": "no name", "Blue": "Åsa", "Back": ""}


def test_one_name_is_never_at_two_places(party):
    type_name(party.press("blue slap"), "Sam")
    type_name(party, "SAM", place="Blue")
    assert [place.name for place in party.settings.places[:2]] == ["", "SAM"]
