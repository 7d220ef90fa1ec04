"""Composes one frame of the table, for one size of canvas."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from math import ceil
from typing import TypeVarTuple

from pygame import Rect, Surface

from slaptable.rules.cards import Card
from slaptable.rules.patterns import PATTERNS
from slaptable.table.deal import HUMAN, Deal, Seat
from slaptable.table.events import Judged, Verdict
from slaptable.table.scorecard import Race
from slaptable.ui.art.cache import make_room
from slaptable.ui.art.palette import ACCENT, ON_ACCENT, PANEL
from slaptable.ui.art.shapes import backdrop
from slaptable.ui.views import corners
from slaptable.ui.views.banner import Remark, announcement, draw_banner, invites_flip, remark_for
from slaptable.ui.views.effects import Effects, Motions, Move, eased
from slaptable.ui.views.photo_finish import draw_photo_finish, draw_winner, small_face
from slaptable.ui.views.pile import PileView
from slaptable.ui.views.plan import Corner, Plan
from slaptable.ui.views.seat_panel import Knob, SeatLook, draw_seat
from slaptable.ui.views.seen import Seen
from slaptable.ui.views.stage import Sheet, Sprite, Stage, centred
from slaptable.ui.views.status import Status
from slaptable.wiring.model import MENU, Button, Control
from slaptable.wiring.places import PLACES

State = TypeVarTuple("State")


class Scene:
    def __init__(self, plan: Plan, deal: Deal, seen: Seen, motions: Motions) -> None:
        make_room(plan.unit)
        self.plan = plan
        self._deal, self._seen, self._motions = deal, seen, motions
        self._pile = PileView(plan)
        self._effects = Effects(plan, self._pile)
        self._parts: dict[Hashable, tuple[object, list[Sprite]]] = {}
        self._far_side_taken = plan.flat and any(self._sits_opposite(seat) for seat in deal.seats)
        self.stage = Stage(backdrop(plan.size))
        self.chores = self._chores()

    def draw(self, canvas: Surface, now_us: int, status: Status, dealing: bool) -> list[Rect]:
        self._seen.look()
        effects, motions = self._effects, self._motions
        sprites = self._corners(status) + self._banners(status, dealing)
        for seat, sitter in enumerate(status.seats):
            look = self._seat_look(seat, sitter, status, dealing)
            sprites += self._part(seat, partial(self.plan.seat, sitter.place), draw_seat, look)
        if motions.of(Move.DEAL):
            sprites += [effects.deck(), *effects.sprites(motions.of(Move.DEAL), now_us)]
        else:
            sprites += self._middle(now_us, status)
        sprites += self._part("count", self.plan.arena, self._draw_count, status.count_in)
        return self.stage.show(canvas, sprites)

    def _part(
        self,
        name: Hashable,
        new_sheet: Callable[[], Sheet],
        draw: Callable[[Sheet, *State], None],
        *state: *State,
    ) -> list[Sprite]:
        """The sprites of one part, which is laid out again only when its state has changed."""
        kept = self._parts.get(name)
        if kept is None or kept[0] != state:
            sheet = new_sheet()
            draw(sheet, *state)
            kept = self._parts[name] = state, sheet.sprites
        return kept[1]

    def _chores(self) -> Iterator[object]:
        """Draws, a step at a time, every picture that would be slow to draw when it is wanted."""
        yield from self._effects.rehearse([seat.place for seat in self._deal.seats])
        yield self._rehearse_verdict()
        for stack in (*self._deal.stacks, self._deal.burned):
            yield from map(self._draw_ahead, stack)

    def _rehearse_verdict(self) -> Sheet:
        """Lay out a race that is never shown, so that its type and badges are ready."""
        sheet, seats = self.plan.arena(), self._deal.seats
        slaps = [Judged(0, 0, seat, Verdict.TIED, 0) for seat in range(len(seats))]
        draw_photo_finish(sheet, self._pile.y, Race(0, tuple(PATTERNS)[:1], slaps), (), seats)
        self._pile.draw_tally(sheet, cards=5, burned=1, chances=1, hint=False)
        return sheet

    def _draw_ahead(self, card: Card) -> tuple[Surface, Surface]:
        return self._pile.face(card), small_face(card, self.plan.unit)

    def _corners(self, status: Status) -> list[Sprite]:
        def part(corner: Corner, draw: Callable[[Sheet, *State], None], *state: *State) -> None:
            sprites.extend(self._part(corner, partial(self.plan.corner, corner), draw, *state))

        sprites: list[Sprite] = []
        rules = self._deal.rules
        left = max(ceil(rules.time_limit_s - status.game_us / 1_000_000), 0)
        clock, key = left if rules.time_limit_s else None, status.keys.get(MENU, "")
        part(Corner.PATTERNS, corners.draw_patterns, rules.in_force)
        part(Corner.CONTROLS, corners.draw_controls, clock, status.silent, key)
        part(Corner.NOTICE, corners.draw_notice, status.notice)
        part(Corner.CAPTION, corners.draw_caption, *corners.caption_for(status))
        return sprites

    def _banners(self, status: Status, dealing: bool) -> list[Sprite]:
        remark = Remark("Dealing") if dealing else announcement(self._seen, status)
        near = self._part("banner", self.plan.arena, draw_banner, remark)
        if not self._far_side_taken:
            return near
        return near + self._part("far", partial(self.plan.arena, reverse=True), draw_banner, remark)

    def _seat_look(self, seat: int, sitter: Seat, status: Status, dealing: bool) -> SeatLook:
        seen, place = self._seen, sitter.place
        count = len(seen.game.stacks[seat])
        if dealing:
            count = round(count * self._motions.share_dealt(place, len(status.seats)))
        has_turn = seat == seen.play.turn and not dealing
        flip, slap = Control(place, Button.FLIP), Control(place, Button.SLAP)
        flip_lit, slap_lit = (
            None if status.lamps is None else lamp in status.lamps for lamp in (flip, slap)
        )
        flips = place not in status.flips_for
        flip_knob = Knob(status.keys.get(flip, ""), flip_lit) if flips else None
        knobs = flip_knob, Knob(status.keys.get(slap, ""), slap_lit)
        out = seat in seen.game.out
        tag = "ready" if status.flip_waits else "flip"
        return SeatLook(
            place,
            sitter.label,
            count,
            Remark("") if dealing else remark_for(seat, seen, status),
            has_turn,
            tag if has_turn and invites_flip(seat, seen, status) else "",
            at_risk=seat in seen.play.at_risk,
            out=out,
            knobs=knobs if sitter.player == HUMAN or status.lamps is not None else None,
        )

    def _middle(self, now_us: int, status: Status) -> list[Sprite]:
        seen, pile, motions = self._seen, self._pile, self._motions

        def moving(move: Move) -> list[Sprite]:
            return self._effects.sprites(motions.of(move), now_us)

        for gather in motions.of(Move.GATHER):
            cards = pile.faces(motions.leaving, spread=1 - eased(gather.progress(now_us)))
            return cards + moving(Move.IMPACT)
        if seen.race or seen.won:
            return self._result(status) + moving(Move.SWEEP)

        burns = motions.of(Move.BURN)
        burned = max(len(seen.game.burned) - len(burns), 0)
        sprites = pile.burned(burned) + moving(Move.SWEEP) + moving(Move.BURN)
        if not burned and not seen.pile:
            sprites = self._part("place", self.plan.arena, pile.draw_place) + sprites
        if seen.face_down:
            self._draw_ahead(seen.game.pile[-1])  # so that the frame that shows it only blits
            flights = motions.of(Move.FLIP)
            made_room = eased(flights[0].progress(now_us)) if flights else 1
            flying = moving(Move.FLIP) or [
                centred(pile.back(squeeze=motions.last_squeeze), pile.top)
            ]
        else:
            made_room, flying = 0, []
        hint = bool(seen.hint) and status.count_in is None
        tally = len(seen.pile), burned, seen.play.chances, hint
        sprites += pile.faces(seen.pile, made_room)
        return sprites + self._part("tally", self.plan.arena, pile.draw_tally, *tally) + flying

    def _result(self, status: Status) -> list[Sprite]:
        seen, y = self._seen, self._pile.y
        if seen.race and seen.race.slaps:
            winner = status.seats[seen.race.slaps[0].seat]
            reverse = self.plan.flat and winner.player == HUMAN and self._sits_opposite(winner)
            race = seen.race._replace(slaps=list(seen.race.slaps))
            arena = partial(self.plan.arena, reverse=reverse)
            return self._part(
                "race", arena, draw_photo_finish, y, race, seen.raced_for, status.seats
            )
        if seen.won:
            place = status.seats[seen.won.seat].place
            return self._part("winner", self.plan.arena, draw_winner, y, place)
        return []

    def _draw_count(self, sheet: Sheet, count: int | None) -> None:
        if count is not None:
            x, y = sheet.width / 2, self._pile.y
            sheet.panel((x - 90, y - 90, 180, 180), 90, ACCENT, PANEL, 8)
            sheet.write(str(count), 130, (x, y + 4), ON_ACCENT, bold=True)

    def _sits_opposite(self, seat: Seat) -> bool:
        return (PLACES[seat.place].side - self.plan.side) % 360 == 180
