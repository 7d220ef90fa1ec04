"""What has just happened, or is to happen next, in words: once for all, and once for each seat."""

from typing import NamedTuple

from slaptable.rules.cards import ACE, JACK, KING, QUEEN
from slaptable.rules.patterns import PATTERNS
from slaptable.table.deal import HUMAN
from slaptable.table.events import Claim, Judged, Verdict
from slaptable.table.scorecard import Race
from slaptable.table.stopping import Stop
from slaptable.ui.art.glyphs import badge
from slaptable.ui.art.palette import ACCENT, DANGER, INK, LINE, MUTED, PANEL, Colour
from slaptable.ui.art.text import text
from slaptable.ui.views import wording
from slaptable.ui.views.seen import Seen, Slip
from slaptable.ui.views.stage import Sheet
from slaptable.ui.views.status import Status
from slaptable.ui.views.wording import counted

BANNER_HEIGHT = 52
_COURT_NAMES = {JACK: "jack", QUEEN: "queen", KING: "king", ACE: "ace"}


class Remark(NamedTuple):
    headline: str
    detail: str = ""
    colour: Colour = INK
    place: int | None = None  # whose badge goes with it


def announcement(seen: Seen, status: Status) -> Remark:
    seats = status.seats

    def about(seat: int, headline: str, detail: str = "", colour: Colour = INK) -> Remark:
        return Remark(headline.replace("{}", seats[seat].label), detail, colour, seats[seat].place)

    play = seen.play
    if won := seen.won:
        return about(won.seat, "{} wins!", "most cards at time" if won.on_time else "", ACCENT)
    if taken := seen.taken:
        cards = counted(taken.cards, "card")
        if taken.claim is Claim.CHALLENGE:
            return about(taken.seat, "{} wins the challenge", cards, ACCENT)
        return about(taken.seat, "{} takes the pile", cards, ACCENT)
    if seen.slips:
        slip = next(reversed(seen.slips.values()))
        return about(slip.seat, _fault(slip), f"{seats[slip.seat].label} {_cost(slip)}", DANGER)
    if status.stop is Stop.ASKED:
        return Remark("Pausing…", "slaps still count", ACCENT)
    if status.count_in is not None:
        lying = f"{PATTERNS[seen.hint[0]].title} on the pile" if seen.hint else ""
        return Remark("Get ready", lying)
    if seen.hint:
        pattern = PATTERNS[seen.hint[0]]
        return Remark(f"{pattern.title}! Slap it!", pattern.summary.split(";")[0], ACCENT)
    if play.owed_to is not None:
        return about(play.owed_to, "The pile is due to {}")
    if play.turn is None:
        return Remark("Game over")
    courts = [_COURT_NAMES[card.rank] for card in seen.pile if card.rank in _COURT_NAMES]
    if play.challenger is not None and courts:
        chances = counted(play.chances, "chance")
        return about(play.turn, "{}: " + chances, f"to answer the {courts[-1]}")
    return about(play.turn, "{} to flip")


def invites_flip(seat: int, seen: Seen, status: Status) -> bool:
    """Whether to ask this seat for a flip: never when it is plain that one would be dropped."""
    return seat == seen.play.turn and status.takes_flips and not seen.face_down and not seen.hint


def remark_for(seat: int, seen: Seen, status: Status) -> Remark:
    """The two lines on a seat's own panel."""
    play, game, sitter = seen.play, seen.game, status.seats[seat]
    usual = "" if sitter.player == HUMAN else wording.player_name(sitter.player)
    if sitter.handicap_ms:
        usual = f"{usual.removesuffix(' computer') or 'Handicap'} +{sitter.handicap_ms} ms"
    if seen.won and seen.won.seat == seat:
        return Remark("Winner!", usual, ACCENT)
    if (race := seen.race) and (slaps := [slap for slap in race.slaps if slap.seat == seat]):
        return _raced(slaps[0], race)
    if slip := seen.slips.get(seat):
        return Remark(_fault(slip), _cost(slip).capitalize(), DANGER)
    if seat in game.out:
        return Remark("Out", usual, MUTED)
    if seat in game.sitting_out:
        usual = "No slaps this pile"
    if seat == play.turn and play.challenger is not None:
        return Remark(counted(play.chances, "chance"), usual)
    if invites_flip(seat, seen, status):
        by_button = sitter.player == HUMAN and sitter.place not in status.flips_for
        return Remark("Your flip" if by_button else "To flip", usual)
    if seat == play.owed_to:
        return Remark("Due the pile", usual)
    if seat in play.at_risk:
        return Remark("Careful!", "A bad slap puts you out", DANGER)
    if seat in game.sitting_out:
        return Remark("Sitting out", "until the pile is taken", MUTED)
    if not game.stacks[seat] and game.may_slap(seat) and not seen.won:
        return Remark("Slap back in", usual, MUTED)
    if seat == play.challenger:
        return Remark("Challenging", usual, MUTED)
    return Remark("", usual or ("" if seen.won else "Eyes on the pile"))


def draw_banner(sheet: Sheet, remark: Remark) -> None:
    """Along the foot of the arena."""
    y, room = sheet.height - BANNER_HEIGHT / 2, sheet.width - 110
    detail = text(remark.detail, sheet.px(24), MUTED, False, sheet.px(room * 0.48))
    aside = detail.width / sheet.unit + 16 if remark.detail else 0
    headline = text(remark.headline, sheet.px(31), remark.colour, True, sheet.px(room - aside))
    width = headline.width / sheet.unit + aside + (0 if remark.place is None else 42)
    x = (sheet.width - width) / 2
    pill = max(round(width / 40) * 40 + 72, 280)  # in steps, so that few are ever drawn
    edge = LINE if remark.colour == INK else remark.colour
    box = ((sheet.width - pill) / 2, y - BANNER_HEIGHT / 2, pill, BANNER_HEIGHT)
    sheet.panel(box, BANNER_HEIGHT / 2, PANEL, edge)
    if remark.place is not None:
        x += sheet.put(badge(remark.place, sheet.px(30)), (x, y), 0) + 12
    x += sheet.put(headline, (x, y), 0)
    sheet.put(detail, (x + 16, y + 2), 0)


def _raced(slap: Judged, race: Race) -> Remark:
    time = wording.reaction(slap.reaction_us)
    if slap.verdict is Verdict.WON:
        lead = "" if race.margin_us is None else f", {wording.margin(race.margin_us)}"
        return Remark(f"{PATTERNS[race.patterns[0]].title}!", time + lead, ACCENT)
    if (slap.behind_us or 0) > 0:
        return Remark(f"Late {wording.margin(slap.behind_us or 0)}", time)
    return Remark("Dead heat", time)


def _fault(slip: Slip) -> str:
    return "No pattern" if slip.early_us is None else f"Too early {wording.margin(slip.early_us)}"


def _cost(slip: Slip) -> str:
    if slip.put_out:
        return "is put out"
    if slip.sits_out:
        return f"burns {slip.burned}, sits out" if slip.burned else "sits out"
    return f"burns {counted(slip.burned, 'card')}" if slip.burned else "burns nothing"
