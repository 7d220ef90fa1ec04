"""Calling the next players to their places, where each sits down or is passed over."""

from collections.abc import Sequence
from math import ceil

from slaptable.session.night.night import Guest, Night, Rota
from slaptable.session.night.standings import standings
from slaptable.wiring.places import MIN_SEATS

PATIENCE_US = 20_000_000  # for a guest to sit, once somebody else has


class Call:
    def __init__(self, night: Night, places: Sequence[int]) -> None:
        self.waiting = _in_line(night, len(places))  # to be called if anybody is passed over
        self.called: dict[int, str] = {}  # by place
        self.seated: set[int] = set()
        self.passed_over: list[str] = []
        self.due_us: dict[int, int] = {}  # by place: when its guest is passed over

        count = finalists(night, len(places)) if night.is_final else len(places)
        chosen, self.waiting = self.waiting[:count], self.waiting[count:]
        for finish in night.games[-1] if night.games else ():
            if finish.key in chosen and finish.place in places:
                self.called[finish.place] = finish.key  # no need to move
        free = (place for place in (*places[::2], *places[1::2]) if place not in self.called)
        moving = [key for key in chosen if key not in self.called.values()]
        self.called |= dict(zip(free, moving, strict=False))

    @property
    def is_complete(self) -> bool:
        """Whether all who are called have sat. There may be too few of them for a game."""
        return self.seated == self.called.keys()

    @property
    def makes_a_game(self) -> bool:
        return self.is_complete and len(self.seated) >= MIN_SEATS

    def sit(self, place: int, now_us: int) -> None:
        if place in self.called:
            self.seated.add(place)
            unseated = self.called.keys() - self.seated
            self.due_us = {n: self.due_us.get(n, now_us + PATIENCE_US) for n in unseated}

    def pass_over(self, place: int, now_us: int) -> None:
        """Call the next in line to this place, or leave it empty if there is none."""
        if place not in self.called or place in self.seated:
            return
        self.passed_over.append(self.called.pop(place))
        self.due_us.pop(place, None)
        if self.waiting:
            self.called[place] = self.waiting.pop(0)
            if self.seated:
                self.due_us[place] = now_us + PATIENCE_US

    def advance(self, now_us: int) -> None:
        for place in [place for place, due_us in self.due_us.items() if due_us <= now_us]:
            self.pass_over(place, now_us)


def finalists(night: Night, places: int) -> int:
    """The better half, as far as there are places."""
    return min(places, max(ceil(len(night.here) / 2), MIN_SEATS))


def _in_line(night: Night, places: int) -> list[str]:
    here = night.here
    if night.is_final:
        return [row.key for row in standings(night) if row.here]
    if night.rota is Rota.IN_TURN:
        return _mixed(night, here, places)
    winners = [finish.key for game in night.games[-1:] for finish in game if finish.won]
    played = {finish.key for game in night.games for finish in game}
    return sorted((guest.key for guest in here), key=lambda k: (k not in winners, k in played))


def _mixed(night: Night, here: list[Guest], places: int) -> list[str]:
    """Fewest turns first. Among equals, whoever has least often met those already chosen."""
    games = [{finish.key for finish in game} for game in night.games]
    line: list[str] = []

    def claim(guest: Guest) -> tuple[int, int]:
        met = sum(len(game.intersection(line)) for game in games if guest.key in game)
        return guest.turns, met if len(line) < places else 0

    while here:
        here.remove(guest := min(here, key=claim))
        line.append(guest.key)
    return line
