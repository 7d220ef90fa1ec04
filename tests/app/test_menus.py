import pygame
import pytest

from slaptable.rules.house_rules import PRESETS, Rules
from slaptable.rules.patterns import PATTERNS
from slaptable.session.settings import Layout
from slaptable.session.start_options import StartOptions
from slaptable.table.deal import Speed
from slaptable.ui.draw.cache import CARDS, PICTURES
from slaptable.ui.draw.deck import cards
from slaptable.ui.input.gestures import Key, KeyPress
from slaptable.ui.menu import frame
from slaptable.ui.menu.buttons import MenuControls, hints
from slaptable.ui.menu.model import Item
from slaptable.wiring.model import Button
from tests.support.party import SLAP_ONLY, finish_a_game, picture, record_calls


def where(party, label, key=Key.CHOOSE):
    index = list(party.rows).index(label)
    view = party.menu.view
    rect = next(t.rect for t in view.targets if (t.item, t.key) == (index, key))
    inside = rect.inflate(-10, -10)
    return next(p for p in (inside.topleft, inside.center) if view.target_at(p).key is key)


@pytest.mark.parametrize("box", [{}, {"wiring": SLAP_ONLY}], ids=["two buttons", "one button"])
def test_a_game_is_set_up_with_the_boxs_buttons_alone(open_party, box):
    party = open_party(real=True, **box)
    party.choose("Blue", "Blue", "Green", "Rules", "More", "Speed", "Animations", "House rules")
    party.choose("Patterns", "Joker", "Back")
    party.choose("Burn", "Slap back in", "Out for good", "Miss the pile", "Back", "Back", "Play")
    deal = party.game.deal
    assert [seat.player for seat in deal.seats] == ["human", "beginner", "standard"]
    patterns = (*PRESETS["five"].patterns, "joker")
    assert deal.rules == Rules(patterns, burn=2, sit_out=True, put_out=False, slap_back_in=False)
    assert (deal.speed, party.settings.animations) == (Speed.FAST, False)
    assert sum(map(len, deal.stacks)) == 54


def test_the_keyboard_works_the_menu(party):
    party.key(pygame.K_UP).key(pygame.K_RETURN)
    assert party.title == "More"
    party.key(pygame.K_ESCAPE).key(pygame.K_DOWN).key(pygame.K_f).key(pygame.K_RIGHT)
    assert party.rows["Red"] == "Beginner"
    assert party.key(pygame.K_LEFT).rows["Red"] == "Fox"


def test_the_mouse_works_the_menu_both_ways(party):
    assert party.click(where(party, "Green")).rows["Green"] == "Standard"
    assert party.click(where(party, "Green", Key.LESS)).rows["Green"] == "Easy"
    assert party.click(where(party, "Play")).at_table


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_touch_follows_a_rotated_screen_and_a_menu_turned_to_face_a_player(party, rotation):
    party.settings.rotation, party.settings.layout = rotation, Layout.FLAT
    party.frontend.apply_settings()
    party.press("blue flip")
    (x, y), (width, height) = where(party, "More"), party.window.canvas.size
    x, y = x / width, y / height
    for _ in range(rotation // 90):
        x, y = 1 - y, x
    pygame.event.post(pygame.Event(pygame.FINGERDOWN, touch_id=1, finger_id=1, x=x, y=y))
    assert party.wait(20).title == "More"


def test_at_least_two_always_play(party):
    seen = {party.choose("Green").rows["Green"] for _ in range(8)}
    assert seen == {"Owl", "Beginner", "Easy", "Standard", "Expert", "Level 20", "Rival"}


def test_the_ladder_has_one_slider_that_runs_on_while_the_button_is_held(party):
    party.choose("More", "Levels").press("red slap", ms=1000)
    assert party.rows["Green"] == "21"
    assert len(party.choose("Back", "Back").rows) == 9
    assert party.choose("Play").game.seats[1].player == "level21"


def test_every_pattern_can_be_switched_and_has_a_picture_of_its_own(party):
    party.choose("More", "House rules", "Patterns")
    pictures = set()
    for pattern in PATTERNS.values():
        party.choose(pattern.title)
        aside = party.window.canvas.subsurface(480, 80, 280, 220)
        pictures.add(pygame.image.tobytes(aside, "RGB"))
    assert len(pictures) == len(PATTERNS)
    assert set(party.settings.rules.in_force) == set(PATTERNS) - {"double", "sandwich"}
    assert party.choose("Back").rows["Rules"] == "Classic, changed"


def test_jokers_outlast_a_change_of_preset(party):
    party.choose("More", "House rules", "Patterns", "Joker", "Back", "Rules")
    assert (party.rows["Rules"], party.choose("Patterns").rows["Joker"]) == ("Five patterns", "On")


def test_the_menu_says_how_long_the_chosen_game_will_take(open_party):
    party = open_party(ahead=True)

    def minutes():
        party.until(lambda: party.rows["Play"] != "…")
        return int(party.rows["Play"].split()[1])

    for chosen in party.settings.places:
        chosen.sitter = "standard"
    party.menu.invalidate()
    assert 17 <= minutes() <= 27
    party.settings.places[0].sitter = "human"
    party.choose("More", "Time limit", "Back")
    assert minutes() == 3


def test_choices_are_remembered_and_the_command_line_does_not_overwrite_them(open_party):
    open_party().choose("Rules", "Green", "More", "Volume")
    party = open_party()
    assert (party.rows["Rules"], party.rows["Green"]) == ("Five patterns", "Standard")
    assert party.settings.volume == 8
    assert open_party(StartOptions(preset="tournament")).rows["Rules"] == "Tournament"


@pytest.mark.parametrize("cut_short", [False, True])
def test_a_second_in_the_first_menu_is_enough_to_draw_the_tables_cards_ahead(
    open_party, monkeypatch, cut_short
):
    if cut_short:
        open_party().choose("Play").wait(2000).press("red flip").wait(500)
    CARDS.clear()
    PICTURES.clear()
    party = open_party(ahead=True).wait(1000)
    monkeypatch.setattr(cards, "render", lambda *_: pytest.fail("drawn too late"))
    party.frontend.handle(KeyPress(party.now_us, Key.CHOOSE))
    party.frontend.draw(party.now_us)
    assert party.at_table


def test_a_still_menu_draws_nothing(open_party):
    party = open_party(ahead=True)
    party.until(lambda: party.rows["Play"] != "…").wait(20)
    frames = record_calls(party.window, "present")
    party.wait(5000)
    assert frames == []


def test_one_place_holds_the_menu_until_it_has_been_idle(party):
    party.press("red flip").press("blue flip").press("green flip")
    assert (party.menu.guard.holder, party.menu.cursor.selected) == (0, 1)
    held = picture(party)
    party.wait(4100)
    assert picture(party) != held
    party.press("blue flip")
    assert (party.menu.guard.holder, party.menu.cursor.selected) == (1, 2)


def test_holding_flip_or_the_menu_button_goes_back(party):
    assert party.choose("More", "House rules").press("red flip", ms=1000).title == "More"
    assert party.press("menu").menu.cursor.on_first_page


@pytest.mark.parametrize(
    "mash",
    [
        lambda party: party.press("red slap", ms=80),
        lambda party: party.key(pygame.K_SPACE),
        lambda party: party.key(pygame.K_RETURN),
        lambda party: party.click(where(party, "Rematch")),
    ],
    ids=["button", "space", "enter", "mouse"],
)
def test_mashing_on_after_a_game_never_starts_another(party, mash):
    finish_a_game(party)
    for _ in range(30):
        mash(party).wait(150)
        assert not party.at_table
    assert mash(party.wait(600)).at_table


def test_after_a_game_buttons_wait_two_seconds_and_for_all_to_be_released(party):
    finish_a_game(party).wait(1300).press("red slap").wait(300)
    assert party.menu.guard.locked
    party.push("blue flip").wait(3000).press("red slap")
    assert not party.at_table
    assert party.push("blue flip", down=False).wait(600).press("red slap").at_table


def test_a_stuck_button_does_not_lock_the_menu_for_good(party):
    finish_a_game(party).push("yellow slap").wait(6000)
    assert party.press("red slap").at_table


def test_how_to_play_follows_the_rules_and_can_be_paged_to_its_end(party):
    def read_through():
        party.choose("Lessons", "How to play")
        pages = [picture(party)]
        while len(party.rows) > 1:
            pages.append(picture(party.choose("Next")))
        party.choose("Done", "Back")
        return pages

    classic = read_through()
    party.choose("Rules")
    five = read_through()
    assert len(set(classic)) == len(classic) >= 4
    assert classic != five


def test_the_hints_name_only_buttons_that_the_place_has():
    def named(hands):
        return {i for hint in hints(Item("Play"), hands, can_go_back=True) for i in hint.inputs}

    assert named(MenuControls(slap_only=True, menu_button=False, keys=None)) == {Button.SLAP}
    assert named(MenuControls(slap_only=False, menu_button=True, keys=None)) == set(Button)
    assert {"Q", "W", "Enter", "Esc"} <= named(MenuControls(False, True, keys=("Q", "W")))


def test_a_box_with_no_flip_buttons_never_tells_anyone_to_press_one(open_party):
    party = open_party(wiring=SLAP_ONLY, real=True).choose("Lessons", "How to play", "Next")
    words = [
        figure.words
        for figure in party.menu.cursor.page.full_picture.keywords["lesson"].illustrations
    ]
    assert "The table flips for you. To pause, hold slap between piles" in words
    assert not any("small button" in line for line in words)


def test_a_locked_menu_asks_for_hands_off(party, monkeypatch):
    hints = []
    monkeypatch.setattr(frame, "draw_hints", lambda sheet, area, given: hints.extend(given))
    finish_a_game(party)
    assert hints[-1].words == "Hands off the buttons for a moment…"


def test_a_menu_that_is_left_holds_no_pictures(party):
    stage = party.menu.view.stage
    assert stage._showing
    party.choose("Play")
    assert not stage._showing
