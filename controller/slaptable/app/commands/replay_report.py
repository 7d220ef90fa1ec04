"""A replayed game, as text for people and as data for programs."""

from collections.abc import Iterator, Sequence, Set

from slaptable.app.commands.columns import clock, columns, printable, width
from slaptable.rules.patterns import PATTERNS
from slaptable.session.attribution import Attribution
from slaptable.table.deal import Deal
from slaptable.table.events import (
    Claim,
    Judged,
    Penalised,
    PileTaken,
    PutOut,
    RaceClosed,
    Verdict,
)
from slaptable.table.files.game_file import GameFile
from slaptable.table.files.replay import Replay, replay
from slaptable.table.scorecard import RACED

_HEADINGS = ("Seat", "Cards", "Slaps won", "Fastest", "Mean", "Burned", "Challenges won")
_WHY = {
    Claim.SLAP: "",
    Claim.CHALLENGE: " by a challenge",
    Claim.UNANSWERED: ", as nobody else can lay one",
    Claim.LAST_IN: ", as the last seat in",
    Claim.GIVEN: ", given away by a bad slap",
}


def as_data(result: Replay) -> dict[str, object]:
    referee, game = result.referee, result.referee.game
    seats = [
        {
            "stack": list(map(str, game.stacks[seat])),
            "out": seat in game.out,
            "slaps_won": score.slaps_won,
            "fastest_us": score.fastest_us,
            "mean_us": score.mean_us,
            "cards_burned": score.cards_burned,
            "challenges_won": score.challenges_won,
        }
        for seat, score in enumerate(result.scorecard.seats)
    ]
    slaps = [
        {"at_us": slap.at_us, "seat": slap.seat, "verdict": slap.verdict.value}
        | ({} if slap.behind_us is None else {"behind_us": slap.behind_us})
        for slap in result.slaps
    ]
    return {
        "winner": referee.winner,
        "turn": game.turn,
        "flips": referee.flips,
        "piles": referee.piles,
        "pile": list(map(str, game.pile)),
        "burned": list(map(str, game.burned)),
        "seats": seats,
        "slaps": slaps,
    }


def as_text(saved: GameFile) -> Iterator[str]:
    """Every verdict and pile, then the result and the scorecard."""
    deal, attribution = saved.deal, Attribution(saved.deal)
    result = replay(saved, attribution.observe)
    names = [printable(seat.label) for seat in deal.seats]
    widest = max(map(width, names))
    padded = [name + " " * (widest - width(name)) for name in names]
    for at_us, seat, words in _story(deal, result, attribution.untimed):
        yield f"{clock(at_us):>10}  {padded[seat]}  {words}"
    yield ""
    yield _ending(result, names, saved.abandoned)
    yield ""
    game = result.referee.game
    rows: list[Sequence[object]] = [_HEADINGS]
    for seat, score in enumerate(result.scorecard.seats):
        cards = "out" if seat in game.out else game.counts[seat]
        slaps = (score.slaps_won, _span(score.fastest_us), _span(score.mean_us))
        rows.append((names[seat], cards, *slaps, score.cards_burned, score.challenges_won))
    yield from columns(rows)


def _story(deal: Deal, result: Replay, untimed: Set[int]) -> list[tuple[int, int, str]]:
    story = []
    patterns, won_at_us = "", 0
    for event in result.events:
        match event:
            case RaceClosed():
                patterns = " and ".join(PATTERNS[name].title.lower() for name in event.patterns)
            case Judged():
                won_at_us = event.at_us if event.verdict is Verdict.WON else won_at_us
                words = _verdict(event, patterns, won_at_us, deal)
                if event.verdict in RACED and event.number in untimed:
                    words += ", after a pause"
                story.append((event.at_us, event.seat, words))
            case Penalised() if event.burned or event.sits_out:
                costs = [f"burns {_cards(event.burned)}"] if event.burned else []
                costs += ["sits out this pile"] if event.sits_out else []
                story.append((event.at_us, event.seat, " and ".join(costs)))
            case PutOut():
                story.append((event.at_us, event.seat, "is out"))
            case PileTaken():
                words = f"takes {_cards(event.cards)}{_WHY[event.claim]}"
                story.append((event.at_us, event.seat, words))
    # A race's slaps are judged when it closes, but are listed at the time they were made.
    return sorted(story, key=lambda line: line[0])


def _verdict(slap: Judged, patterns: str, won_at_us: int, deal: Deal) -> str:
    reaction = _span(slap.reaction_us)
    if slap.handicap_us:
        reaction += f" (+{slap.handicap_us // 1000} ms handicap)"
    match slap.verdict:
        case Verdict.WON:
            return f"won the {patterns} in {reaction}"
        case Verdict.TIED:
            return f"tied in {reaction}, and lost the tie-break"
        case Verdict.LATE if slap.at_us < won_at_us:
            return f"lost on handicap by {_span(slap.behind_us)}, in {reaction}"
        case Verdict.LATE:
            return f"late by {_span(slap.behind_us)}, in {reaction}"
        case Verdict.EARLY if slap.reaction_us is None:
            return "early: the card was still in flight"
        case Verdict.EARLY:
            return f"early: {_span(slap.reaction_us)} is under the {deal.rules.floor_ms} ms floor"
        case Verdict.FALSE:
            return "false: no pattern"
        case Verdict.IGNORED:
            return "ignored"


def _ending(result: Replay, names: Sequence[str], abandoned: bool) -> str:
    totals = f"Flips: {result.referee.flips:,}. Piles: {result.referee.piles:,}."
    if won := result.scorecard.won:
        how = " with the most cards when time was up," if won.on_time else ""
        return f"{names[won.seat]} won{how} at {clock(won.at_us)}. {totals}"
    return f"{'Ended with no winner' if abandoned else 'Not finished'}. {totals}"


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def _span(us: int | None) -> str:
    return "-" if us is None else f"{us / 1000:.3f} ms"
