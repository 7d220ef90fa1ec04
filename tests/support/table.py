"""Games told in the table's own verbs, and games played by unruly people."""

from random import Random

from slaptable.rules.cards import DECK, JOKER, parse_cards
from slaptable.rules.house_rules import Rules
from slaptable.rules.patterns import PATTERNS
from slaptable.table.deal import HUMAN, Deal, Seat, Speed
from slaptable.table.events import FLIP, NEVER, SHOWN, SLAP, GameWon, Input, Judged, PileTaken
from slaptable.table.match import Match
from slaptable.table.players.factory import PlayerFactory
from slaptable.table.referee import DOUBLE_HIT_US, Referee
from slaptable.table.scorecard import Scorecard
from slaptable.table.setup import set_up
from slaptable.table.sim.simulate import Summary, play_games

COLOURS = ("red", "blue", "green", "yellow")

A_GAME = """\
{"slaptable": 1, "first": 0, "burned": [], \
"rules": {"patterns": ["double", "sandwich"], "burn": 1}, \
"seats": [{"name": "Red", "stack": ["9C", "4D"]}, \
{"name": "Blue", "handicap_ms": 0, "stack": ["9H", "KS"]}]}
{"at_us": 1000000, "input": "flip", "seat": 0}
{"at_us": 1180000, "input": "shown"}
{"at_us": 2000000, "input": "flip", "seat": 1}
{"at_us": 2180000, "input": "shown"}
{"at_us": 2491207, "input": "slap", "seat": 1}
{"at_us": 2503950, "input": "slap", "seat": 0}
"""


class Table:
    """A game with stacked cards, listed top first. Red leads, and the clock moves when told to.

    Keywords other than the four colours are house rules.
    """

    def __init__(self, *, players=None, handicaps=None, burned="", speed=Speed.NORMAL, **options):
        self.names = [name for name in COLOURS if name in options]
        stacks = tuple(parse_cards(options.pop(name)) for name in self.names)
        players, handicaps = players or {}, handicaps or {}
        seats = tuple(
            Seat(COLOURS.index(name), players.get(name, HUMAN), "", handicaps.get(name, 0))
            for name in self.names
        )
        self.deal = Deal(Rules(**options), seats, stacks, 0, parse_cards(burned), speed)
        self.match = Match(self.deal)
        self._events, self._inputs, self._scorecard = [], [], Scorecard(self.deal)
        self.match.listeners += [self._events.append, self._scorecard.on_event]
        self.match.record = self._inputs.append
        self.factory = PlayerFactory(self.deal, Random(0))
        self.match.seat_players([self.factory(seat) for seat in seats])
        self.now_us = self.shown_us = 0

    # Nothing is judged until a test looks, so that inputs can share a stamp.
    referee = property(lambda self: self._judged(self.match.referee))
    game = property(lambda self: self.referee.game)
    events = property(lambda self: self._judged(self._events))
    inputs = property(lambda self: self._judged(self._inputs))
    scorecard = property(lambda self: self._judged(self._scorecard))

    def _judged(self, thing):
        self.match.advance(self.now_us + 1)
        return thing

    def press(self, action, name=None):
        self.now_us = max(self.now_us, self.match.now_us)  # a look takes a microsecond
        self.match.submit(self.now_us, action, self.names.index(name) if name else 0)
        return self

    def wait(self, ms=0, us=0):
        self.now_us += 1000 * ms + us
        return self

    def throw(self, name):
        """Flip a card, and leave it in flight."""
        return self.press(FLIP, name)

    def show(self):
        self.shown_us = self.press(SHOWN).now_us
        return self

    def flip(self, *names):
        """Each seat in turn flips, and its card is shown at the end of its flight."""
        for name in names:
            self.throw(name).wait(us=self.deal.speed.flight_us).show()
        return self

    def slap(self, name, after_ms=None, us=0):
        """Slap now, or so long after the top card was shown."""
        if after_ms is not None:
            at_us = self.shown_us + 1000 * after_ms + us
            assert at_us >= self.now_us, "that moment has passed"
            self.now_us = at_us
        return self.press(SLAP, name)

    def settle(self):
        """Wait out any race, rest or owed pile."""
        return self.wait(ms=4000)

    def stack(self, name):
        return _codes(self.game.stacks[self.names.index(name)])

    def score(self, name):
        return self.scorecard.seats[self.names.index(name)]

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def stamps(self, action, name):
        wanted = (action, self.names.index(name))
        return [entry.at_us for entry in self.inputs if (entry.action, entry.seat) == wanted]

    @property
    def pile(self):
        return _codes(self.game.pile)

    @property
    def burned(self):
        return _codes(self.game.burned)

    @property
    def turn(self):
        return self._name(self.game.turn)

    @property
    def owed_to(self):
        return self._name(self.game.owed_to)

    @property
    def out(self):
        return [self.names[seat] for seat in sorted(self.game.out)]

    @property
    def winner(self):
        return self._name(next((won.seat for won in self.all(GameWon)), None))

    @property
    def pile_went_to(self):
        return self._name(next((taken.seat for taken in reversed(self.all(PileTaken))), None))

    @property
    def slaps(self):
        return sorted(self.all(Judged), key=lambda slap: slap.number)

    @property
    def verdicts(self):
        return [f"{self.names[slap.seat]} {slap.verdict}" for slap in self.slaps]

    def _name(self, seat):
        return None if seat is None else self.names[seat]


def _codes(cards):
    return " ".join(map(str, cards))


def seats_of(players):
    """Seats from the first place on, as in "human expert"."""
    return tuple(Seat(place, player) for place, player in enumerate(players.split()))


def summarise(setup, games, seed=1):
    summary = Summary.of(setup)
    for outcome in play_games(setup, games, seed):
        summary.add(outcome)
    return summary


def simulate(players, preset="classic", *, games):
    return summarise(set_up(preset, seats_of(players)), games)


def unruly_game(seed):
    """A deal of few ranks under any rules, and inputs that crowd every boundary in time."""
    rng = Random(seed)
    deal = _odd_deal(rng)
    referee, inputs, at_us = Referee(deal), [], 0
    game, mischief = referee.game, rng.choice([0.05, 0.2, 0.6])
    for _ in range(rng.choice([20, 80, 200])):
        boundaries = [
            at_us,
            at_us + rng.randrange(DOUBLE_HIT_US),
            referee.shown_us + 1000 * deal.rules.floor_ms,
            referee.rest_until_us,
            referee.due_us,
            *referee.ignored_until_us,
        ]
        boundary_us = rng.choice([us for us in boundaries if at_us <= us < NEVER])
        at_us = max(at_us, boundary_us + rng.choice([-1, 0, 1]))
        seat = rng.choice(game.seats)
        if rng.random() < mischief:
            action = rng.choice([FLIP, SHOWN, SLAP, SLAP])
        elif referee.in_flight:
            action = SHOWN
        elif game.pattern_holds_play() or game.turn is None:
            action = SLAP
        else:
            action, seat = FLIP, game.turn
        inputs.append(Input(at_us, action, 0 if action == SHOWN else seat))
        referee.handle(at_us, action, seat)
    return deal, inputs


def _odd_deal(rng):
    ranks = rng.sample(range(1, 14), rng.choice([4, 6, 13]))
    deck = [card for card in DECK if card.rank in ranks] + [JOKER, JOKER]
    rng.shuffle(deck)
    places = sorted(rng.sample(range(4), rng.randint(2, 4)))
    most = len(deck) // len(places) - 1
    stacks = tuple(tuple(deck.pop() for _ in range(rng.randint(1, most))) for _ in places)
    rules = Rules(
        patterns=tuple(rng.sample(list(PATTERNS), rng.choice([0, 2, 5, len(PATTERNS)]))),
        burn=rng.randint(0, 3),
        sit_out=rng.random() < 0.4,
        put_out=rng.random() < 0.6,
        slap_back_in=rng.random() < 0.7,
        time_limit_s=rng.choice([0, 0, 10]),
        floor_ms=rng.choice([0, 120, 250]),
        dead_heat_us=rng.choice([0, 1000, 20_000]),
        give_away=rng.random() < 0.2,
        ten_ends_challenge=rng.random() < 0.3,
    )
    seats = tuple(Seat(place, handicap_ms=rng.choice([0, 0, 1, 400, 1500])) for place in places)
    return Deal(rules, seats, stacks, rng.randrange(len(seats)), tuple(deck[: rng.randint(0, 2)]))
