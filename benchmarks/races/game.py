"""A game that is ready for a race."""

from random import Random

from slaptable.rules.cards import DECK, parse_card
from slaptable.rules.house_rules import Rules
from slaptable.session.live_game import LiveGame
from slaptable.table.deal import HUMAN, Deal, Seat
from slaptable.table.events import FLIP, SHOWN, Input
from slaptable.table.files.game_file import GameFile, Line
from slaptable.table.players.factory import PlayerFactory

_PAIR = (parse_card("9C"), parse_card("9H"))
_REST = [card for card in DECK if card not in _PAIR]


def double_lying(
    dead_heat_us: int, from_us: int, first: int = 0, players: tuple[str, ...] = (HUMAN,) * 4
) -> LiveGame:
    """A game in which everyone holds the same number of cards, and a double lies to be slapped."""
    seats = tuple(Seat(place, player) for place, player in enumerate(players))
    stacks = [_REST[seat * 12 : seat * 12 + 12] for seat in range(len(seats))]
    lines: list[Line] = []
    for turn, card in enumerate(_PAIR):
        seat = (first + turn) % len(seats)
        stacks[seat].insert(0, card)
        lines += [Input(turn, FLIP, seat), Input(turn, SHOWN)]
    rules = Rules(floor_ms=0, dead_heat_us=dead_heat_us)
    deal = Deal(rules, seats, tuple(map(tuple, stacks)), first)
    game = LiveGame(GameFile(deal, lines), PlayerFactory(deal, Random(0)), lambda line: None)
    game.resume(from_us)
    return game
