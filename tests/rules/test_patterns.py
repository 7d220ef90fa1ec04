import pytest

from slaptable.rules.cards import parse_cards
from slaptable.rules.game import Game
from slaptable.rules.house_rules import PRESETS, Rules
from slaptable.rules.patterns import PATTERNS

# Piles, lowest card first: those that make the pattern, and those that only look as if they do.
PILES = {
    "double": (["7C 7H", "2D KS KH"], ["7C", "7C 8C", "7C 7H 2D", "JO JO"]),
    "sandwich": (["5S 9D 5H", "5S JO 5H", "5S 5D 5H"], ["5S 5H", "5S 9D 2C 5H", "JO 9D JO"]),
    "tens": (
        ["3D 7S", "AC 9H", "9H AC", "5C 5D"],
        ["TC JO", "JO TC", "TC TD", "4C 5D", "3D 2C 7S"],
    ),
    "tens-sandwich": (
        ["4C JH 6S", "AC QH 9S", "5C KH 5S"],
        ["4C AH 6S", "4C TH 6S", "4C JO 6S", "TC KH JO", "4C KH 5S"],
    ),
    "marriage": (["KS QH", "QH KS"], ["KS KH", "JS QH", "KS 2C QH"]),
    "top-bottom": (["8H 2C 8S", "8H 2C 3C 4C 8S"], ["8H", "8H 8S", "2C 8H 3C 8S", "JO 2C JO"]),
    "run": (
        [
            "4D 5C 6H 7S",
            "7S 6H 5C 4D",
            "QC KC AC 2C",
            "KC AC 2C 3C",
            "2C AC KC QC",
            "9D TC JC QC KC",
        ],
        ["4D 5C 6H", "4D 5C 7S 6H", "4D 5C 4H 5S", "JO AC 2C 3C", "JC QC JO AC", "TC JC QC JO"],
    ),
    "joker": (["JO", "2C JO"], ["JC", "JO 2C"]),
    "divorce": (["QD 3C KS", "KS JO QD", "KS KH QD"], ["QD KS", "KD 3C KS", "QD 3C 4C KS"]),
    "short-run": (["9S TD JC", "KC AC 2C", "AC KC QC"], ["9S TD", "9S JC TD", "QC JO AC"]),
    "long-sandwich": (
        ["6C 2D JS 6H", "6C JO JO 6H"],
        ["6C 2D 6H", "JO 2D 3D JO", "6C 2D 3D 4D 6H"],
    ),
    "flush": (["2H 9H KH 6H", "2C 2H 9H KH 6H"], ["2H 9H KH", "2H 9H KD 6H", "2H JO KH 6H"]),
}


def patterns_made_by(pile, patterns):
    *beneath, top = parse_cards(pile)
    game = Game(Rules(patterns=tuple(patterns)), [[top], parse_cards("3S")], 0, [])
    game.pile += beneath
    game.lay(0)
    return game.patterns


@pytest.mark.parametrize("name", PATTERNS)
def test_each_pattern_is_made_by_its_piles_and_by_no_lookalike(name):
    makers, lookalikes = PILES[name]
    assert [pile for pile in makers + lookalikes if patterns_made_by(pile, [name])] == makers


@pytest.mark.parametrize("name", PATTERNS)
def test_the_example_in_the_menu_makes_its_pattern(name):
    assert patterns_made_by(" ".join(map(str, PATTERNS[name].example)), [name]) == (name,)


def test_one_card_can_make_several_patterns_but_only_those_in_force():
    assert patterns_made_by("5C 5D 5H", PATTERNS) == ("double", "sandwich", "tens", "top-bottom")
    assert patterns_made_by("5C 5D 5H", ["Tens", "DOUBLE", "tens"]) == ("double", "tens")


def test_the_presets():
    five = {"double", "sandwich", "tens", "marriage", "top-bottom"}
    assert PRESETS["classic"] == Rules(("double", "sandwich"), 1, False, True, True, 0, 120, 0)
    assert set(PRESETS["five"].in_force) == five
    assert set(PRESETS["extended"].in_force) == five | {"tens-sandwich", "run"}
    assert PRESETS["family"] == Rules(put_out=False, time_limit_s=300)
    assert PRESETS["tournament"] == Rules(sit_out=True, burn=3)
