"""Every picture that a game will need, found by laying out one that nobody sees."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from string import ascii_lowercase, ascii_uppercase, digits

from msgspec.structs import replace

from slaptable.rules.cards import parse_cards
from slaptable.rules.house_rules import Rules
from slaptable.session.visible_state import VisibleState
from slaptable.table.deal import Deal
from slaptable.table.events import FLIP, SHOWN, SLAP, Action, Claim, Judged, PileTaken, Verdict
from slaptable.table.referee import Referee
from slaptable.table.scorecard import Race
from slaptable.ui.draw.ahead import Rehearsal
from slaptable.ui.draw.photo_finish import draw_photo_finish, small_face
from slaptable.ui.draw.text import learn_letters
from slaptable.ui.game.celebration import confetti_pictures, draw_winner
from slaptable.ui.game.effects import Effects, Motions
from slaptable.ui.game.layout import TableLayout
from slaptable.ui.game.pile import PileView
from slaptable.ui.game.scene import Phase, Scene
from slaptable.ui.game.status import TableStatus
from slaptable.wiring.model import PI_WIRING

_STACKS = tuple(map(parse_cards, ("2C KC 8C 8D", "5C 4C 8H", "9C 6D 8S", "3C TC 7S")))
_STEP_US = 200_000
_FIGURES = f"{digits}.,:!+ msµ"
_IN_WORDS = ((31, True), (24, False), (26, True), (21, False), (44, True), (25, True), (22, False))
_IN_FIGURES = (*_IN_WORDS, (36, True), (38, True), (30, True), (60, True), (18, False))


def table_pictures(layout: TableLayout, deal: Deal, status: TableStatus) -> Iterator[Rehearsal]:
    """Those wanted first come first. Any that are made already cost next to nothing."""
    pile, places = PileView(layout), [seat.place for seat in deal.seats]
    moments = _moments(layout, deal, status)
    yield next(moments)
    yield partial(Effects(layout, pile).make_pictures, places)
    yield from moments
    for letters, styles in (
        (_FIGURES, _IN_FIGURES),
        (ascii_lowercase, _IN_WORDS),
        (ascii_uppercase, _IN_WORDS),
    ):
        yield from (partial(learn_letters, letters, layout.arena().px(n), b) for n, b in styles)
    cards = [card for cards in (*deal.stacks, deal.burned) for card in cards]
    yield from (partial(pile.face, card) for card in cards)
    yield from (partial(small_face, card, layout.unit) for card in cards)
    yield lambda: [list(confetti_pictures(layout.arena(), place)) for place in places]


def _moments(layout: TableLayout, deal: Deal, status: TableStatus) -> Iterator[Rehearsal]:
    """The deal, each seat's turn, a challenge, a bad slap, a hint, a race and a winner."""
    rules = replace(deal.rules, patterns=Rules().patterns, put_out=False, give_away=False, burn=1)
    stand_in = replace(deal, rules=rules, stacks=_STACKS[: len(deal.seats)], first=0)
    referee = Referee(stand_in)
    visible, clock = VisibleState(referee, 0), count(0, _STEP_US)
    scene = Scene(layout, deal, visible, Motions(enabled=False))
    lit = status if status.lamps is None else replace(status, lamps=frozenset(PI_WIRING.lamps))

    def after(*inputs: tuple[Action, int]) -> Rehearsal:
        """The inputs are given once, however often the job is run."""
        waiting = list(inputs)

        def job() -> None:
            while waiting:
                action, seat = waiting.pop(0)
                seat = referee.game.turn or 0 if action == FLIP else seat
                for event in referee.handle(next(clock), action, seat):
                    visible.on_event(event)
            scene.sprites(0, status, Phase.PLAYING)
            scene.sprites(0, lit, Phase.PLAYING)

        return job

    def taken(seat: int, claim: Claim) -> None:
        visible.taken = PileTaken(0, seat, 2, claim, ())
        scene.sprites(0, status, Phase.PLAYING)

    dealing = Motions(enabled=True)
    dealing.deal([seat.place for seat in deal.seats], 0)
    yield partial(Scene(layout, deal, visible, dealing).sprites, 0, status, Phase.DEALING)
    yield after()
    for _ in range(len(deal.seats) + 1):
        yield after((FLIP, 0), (SHOWN, 0))
    yield after((SLAP, 0))
    yield partial(scene.sprites, 0, replace(status, count_in=3), Phase.PLAYING)
    yield partial(PileView(layout).draw_tally, layout.arena(), 5, 1, 0, 1, hint=True)
    for winner, seat in enumerate(deal.seats):
        others = (n for n in range(len(deal.seats)) if n != winner)
        slaps = [Judged(0, 0, winner, Verdict.WON, 1)]
        slaps += [Judged(0, 0, n, Verdict.LATE, 2, 1) for n in others]
        race, arena = Race(0, ("double",), slaps), layout.arena(layout.facing(seat.place))
        yield partial(draw_photo_finish, arena, 0, race, deal.seats)
        for name in deal.rules.in_force:
            yield partial(draw_photo_finish, arena, 0, Race(0, (name,), slaps[:1]), deal.seats)
        yield from (partial(taken, winner, claim) for claim in (Claim.SLAP, Claim.CHALLENGE))
        yield partial(draw_winner, layout.arena(), 0, seat)
