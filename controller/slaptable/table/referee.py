"""Judges stamped inputs. It has no clock, thread, file or random number: time is an argument."""

from typing import NamedTuple

from slaptable.rules.game import Game
from slaptable.table.deal import Deal
from slaptable.table.events import (
    FLIP,
    HANDICAP,
    NEVER,
    SHOWN,
    Action,
    Claim,
    Entered,
    Event,
    Flipped,
    GameWon,
    Judged,
    Penalised,
    PileTaken,
    PutOut,
    RaceClosed,
    Shown,
    Verdict,
)

OWED_US = 1_000_000  # how long an owed pile stays on the table before it is taken
REST_US = 1_500_000  # after a race, or a pile given away
DOUBLE_HIT_US = 500_000  # after a penalty, that seat's slaps are ignored for this long


class _Entry(NamedTuple):
    time_us: int  # the stamp plus the handicap
    at_us: int
    number: int


class Referee:
    """Give it inputs in stamp order; each call returns what happened."""

    def __init__(self, deal: Deal) -> None:
        self.rules = deal.rules
        self.game = Game(deal.rules, deal.stacks, deal.first, deal.burned)
        self.winner: int | None = None
        self.won_us: int | None = None
        self.flips = 0
        self.piles = 0
        self.patterns = 0  # how many flips made a pattern
        self.races_won = [0] * len(deal.seats)
        self.in_flight = False
        self.flipped_us = 0
        self.shown_us = 0
        self.rest_until_us = -1
        self.due_us = NEVER  # when the open race closes, or the owed pile is taken
        self.race: dict[int, _Entry] = {}
        self.ignored_until_us = [0] * len(deal.seats)
        self.handicaps_ms = [seat.handicap_ms for seat in deal.seats]
        self._late_slaps: dict[int, int] = {}  # each seat's handicap in the race that it missed
        self._winning_time_us = 0
        self._owed_since_us = 0
        self._slaps = 0

    def handle(self, at_us: int, action: Action, seat: int = 0, ms: int = 0) -> list[Event]:
        """`ms` is the seat's new handicap, for that action."""
        if self.due_us < at_us:
            return self.fire_timer() + self.handle(at_us, action, seat, ms)
        if action == FLIP:
            return self._flip(at_us, seat)
        if action == SHOWN:
            return self._shown(at_us)
        if action == HANDICAP:
            self.handicaps_ms[seat] = ms
            return []
        return self._slap(at_us, seat)

    def fire_timer(self) -> list[Event]:
        """Let time pass to `due_us`, if anything is due."""
        if self.race:
            return self._close_race(self.due_us)
        if self.due_us != NEVER and self.game.owed_to is not None:
            return self._take_owed_pile(self.due_us, self.game.owed_to)
        return []

    def would_lay(self, at_us: int, seat: int) -> bool:
        """Whether a flip by this seat would lay a card."""
        return seat == self.game.turn and not self._ignores_flips(at_us)

    def _ignores_flips(self, at_us: int) -> bool:
        return self.in_flight or at_us <= self.rest_until_us or self.game.pattern_holds_play()

    def _flip(self, at_us: int, seat: int) -> list[Event]:
        game = self.game
        if self._ignores_flips(at_us):
            return []
        if seat == game.turn:
            game.lay(seat)
            self.flips += 1
            if game.patterns:
                self.patterns += 1
            self.in_flight, self.flipped_us = True, at_us
            return [Flipped(at_us, seat)]
        return self._take_owed_pile(at_us, seat) if seat == game.owed_to else []

    def _shown(self, at_us: int) -> list[Event]:
        if not self.in_flight:
            return []
        self.in_flight = False
        self.shown_us = at_us
        if self.game.owed_to is not None:
            self._time_owed_pile()
        return [Shown(at_us, self.game.pile[-1])]

    def _slap(self, at_us: int, seat: int) -> list[Event]:
        game, number = self.game, self._slaps
        self._slaps += 1
        time_us = at_us + 1000 * self.handicaps_ms[seat]
        reaction_us = at_us - self.shown_us

        if seat in self.race or at_us < self.ignored_until_us[seat]:
            return [Judged(at_us, number, seat, Verdict.IGNORED)]
        if seat in self._late_slaps and at_us <= self.rest_until_us:
            handicap_us = 1000 * self._late_slaps.pop(seat)
            behind_us = at_us + handicap_us - self._winning_time_us
            return [Judged(at_us, number, seat, Verdict.LATE, reaction_us, behind_us, handicap_us)]
        if not game.pile or not game.may_slap(seat):  # a finished game has no pile
            return [Judged(at_us, number, seat, Verdict.IGNORED)]
        if self.in_flight:
            return self._penalise(Judged(at_us, number, seat, Verdict.EARLY))
        if reaction_us < self.rules.floor_ms * 1000:
            return self._penalise(Judged(at_us, number, seat, Verdict.EARLY, reaction_us))
        if not game.patterns:
            return self._penalise(Judged(at_us, number, seat, Verdict.FALSE, reaction_us))
        self.race[seat] = _Entry(time_us, at_us, number)
        self.due_us = min(self.due_us, time_us + self.rules.dead_heat_us)
        return [Entered(at_us, seat)]

    def _close_race(self, at_us: int) -> list[Event]:
        game, race = self.game, self.race
        self.race = {}
        clockwise = game.clockwise_from[game.laid_by]
        tied = [seat for seat in clockwise if seat in race and race[seat].time_us <= at_us]
        winner = min(tied, key=lambda seat: len(game.stacks[seat]))
        self.races_won[winner] += 1
        self._winning_time_us = race[winner].time_us
        missed = (seat for seat in clockwise if seat not in race and game.may_slap(seat))
        self._late_slaps = {seat: self.handicaps_ms[seat] for seat in missed}
        self.rest_until_us = at_us + REST_US

        events: list[Event] = [RaceClosed(at_us, winner, game.patterns, tuple(self._late_slaps))]
        for seat in sorted(race, key=lambda seat: (seat != winner, race[seat])):
            time_us, slapped_us, number = race[seat]
            if seat in tied:
                verdict, behind_us = Verdict.WON if seat == winner else Verdict.TIED, None
            else:
                verdict, behind_us = Verdict.LATE, time_us - self._winning_time_us
            times_us = slapped_us - self.shown_us, behind_us, time_us - slapped_us
            events.append(Judged(slapped_us, number, seat, verdict, *times_us))
        return events + self._take_pile(at_us, winner, Claim.SLAP)

    def _penalise(self, slap: Judged) -> list[Event]:
        game, at_us, seat = self.game, slap.at_us, slap.seat
        self.ignored_until_us[seat] = at_us + DOUBLE_HIT_US
        if (heir := game.heir_of(seat)) is not None:
            self.rest_until_us, self._late_slaps = at_us + REST_US, {}
            return [slap, *self._take_pile(at_us, heir, Claim.GIVEN)]
        if game.owed_to is None:
            self._owed_since_us = at_us  # in case this penalty leaves the pile owed
        burned = game.penalise(seat)
        events: list[Event] = [slap, Penalised(at_us, seat, burned, seat in game.sitting_out)]
        if seat in game.out:
            events.append(PutOut(at_us, seat))
            still_in = [other for other in game.seats if other not in game.out]
            if len(still_in) == 1:
                return events + self._take_pile(at_us, still_in[0], Claim.LAST_IN)
        if game.owed_to is not None and not self.in_flight:
            self._time_owed_pile()
        return events

    def _time_owed_pile(self) -> None:
        if not self.game.pattern_holds_play():
            self.due_us = max(self._owed_since_us, self.shown_us) + OWED_US

    def _take_owed_pile(self, at_us: int, seat: int) -> list[Event]:
        claim = Claim.CHALLENGE if seat == self.game.challenger else Claim.UNANSWERED
        return self._take_pile(at_us, seat, claim)

    def _take_pile(self, at_us: int, seat: int, claim: Claim) -> list[Event]:
        game = self.game
        were_out = set(game.out)
        cards = game.give_pile(seat)
        counts = game.counts
        self.piles += 1
        self.in_flight = False
        self.due_us = NEVER
        events: list[Event] = [PileTaken(at_us, seat, cards, claim, counts)]
        if game.out != were_out:
            events += [PutOut(at_us, other) for other in sorted(game.out - were_out)]

        most = max(counts)
        holds_all = most == sum(counts)
        time_is_up = 0 < self.rules.time_limit_us <= at_us
        if holds_all or (time_is_up and counts.count(most) == 1):
            self.winner, self.won_us, game.turn = counts.index(most), at_us, None
            events.append(GameWon(at_us, self.winner, on_time=not holds_all))
        return events
