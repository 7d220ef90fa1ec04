"""What has just happened, or is to happen next, in words: for the banner and for each seat."""

from typing import NamedTuple

from slaptable.rules.cards import ACE, JACK, KING, QUEEN
from slaptable.rules.patterns import PATTERNS
from slaptable.session.practice.dealer import PARTNER
from slaptable.session.stopping import Stop
from slaptable.session.visible_state import BadSlap, VisibleState
from slaptable.table.deal import HUMAN
from slaptable.table.events import Claim, Judged, Verdict
from slaptable.table.scorecard import Race
from slaptable.ui.draw import wording
from slaptable.ui.draw.glyphs import badge
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, DANGER, INK, LINE, MUTED, PANEL, Colour
from slaptable.ui.draw.text import text
from slaptable.ui.draw.wording import counted, name_of
from slaptable.ui.game.status import TableStatus

BANNER_HEIGHT = 52
_COURT_NAMES = {JACK: "jack", QUEEN: "queen", KING: "king", ACE: "ace"}


class Message(NamedTuple):
    headline: str
    detail: str = ""
    colour: Colour = INK
    place: int | None = None  # whose badge goes with it


def announcement(visible: VisibleState, status: TableStatus) -> Message:
    seats = status.seats

    def about(seat: int, headline: str, detail: str = "", colour: Colour = INK) -> Message:
        return Message(
            headline.replace("{}", name_of(seats[seat])), detail, colour, seats[seat].place
        )

    play = visible.play
    if won := visible.won:
        return about(won.seat, "{} wins!", "most cards at time" if won.on_time else "", ACCENT)
    if taken := visible.taken:
        cards = counted(taken.cards, "card")
        if taken.claim is Claim.CHALLENGE:
            return about(taken.seat, "{} wins the challenge", cards, ACCENT)
        if taken.claim is Claim.GIVEN:
            return about(taken.seat, "{} is given the pile", cards, ACCENT)
        return about(taken.seat, "{} takes the pile", cards, ACCENT)
    if visible.bad_slaps:
        bad_slap = next(reversed(visible.bad_slaps.values()))
        return about(
            bad_slap.seat,
            _why(bad_slap),
            f"{name_of(seats[bad_slap.seat])} {_cost(bad_slap)}",
            DANGER,
        )
    if status.stop is Stop.ASKED:
        return Message("Pausing…", "slaps still count", ACCENT)
    if status.count_in is not None:
        lying = f"{PATTERNS[visible.hint[0]].title} on the pile" if visible.hint else ""
        return Message("Get ready", lying)
    if visible.hint:
        pattern = PATTERNS[visible.hint[0]]
        return Message(f"{pattern.title}! Slap it!", pattern.summary.split(";")[0], ACCENT)
    if play.owed_to is not None:
        return about(play.owed_to, "The pile is due to {}")
    if play.turn is None:
        return Message("Game over")
    if play.challenger is not None and (court := _court_laid(visible)):
        chances = counted(play.chances, "chance")
        return about(play.turn, "{}: " + chances, f"to answer the {court}")
    return about(play.turn, "{}’s card" if _is_flipped_for(play.turn, status) else "{} to flip")


def _is_flipped_for(seat: int, status: TableStatus) -> bool:
    return status.seats[seat].player == HUMAN and status.seats[seat].place in status.slap_only


def invites_flip(seat: int, visible: VisibleState, status: TableStatus) -> bool:
    """Whether to ask this seat for a flip: never when it is plain that one would be dropped."""
    return (
        seat == visible.play.turn
        and status.takes_flips
        and not _is_flipped_for(seat, status)
        and not visible.face_down
        and not visible.hint
    )


def seat_message(seat: int, visible: VisibleState, status: TableStatus) -> Message:
    """The two lines on a seat's own panel."""
    play, game, occupant = visible.play, visible.game, status.seats[seat]
    usual = "" if occupant.player in (HUMAN, PARTNER) else wording.player_name(occupant.player)
    if occupant.handicap_ms:
        usual = f"{usual.removesuffix(' computer') or 'Handicap'} +{occupant.handicap_ms} ms"
    if visible.won and visible.won.seat == seat:
        return Message("Winner!", usual, ACCENT)
    if (race := visible.race) and (slaps := [slap for slap in race.slaps if slap.seat == seat]):
        return _raced(slaps[0], race)
    if bad_slap := visible.bad_slaps.get(seat):
        return Message(_why(bad_slap), _cost(bad_slap).capitalize(), DANGER)
    if seat in game.out:
        return Message("Out", usual, MUTED)
    if seat in game.sitting_out:
        usual = "No slaps this pile"
    if seat == play.turn and play.challenger is not None and not visible.hint:
        return Message(counted(play.chances, "chance"), usual)
    if invites_flip(seat, visible, status):
        return Message("Your flip" if occupant.player == HUMAN else "To flip", usual)
    if seat == play.owed_to:
        return Message("Due the pile", usual)
    if seat in play.at_risk:
        return Message("Careful!", "A bad slap puts you out", DANGER)
    if seat in game.sitting_out:
        return Message("No slaps", "until the pile is taken", MUTED)
    if not game.stacks[seat] and game.may_slap(seat) and not visible.won:
        return Message("Slap back in", usual, MUTED)
    if seat == play.challenger and (court := _court_laid(visible)):
        return Message(f"Laid the {court}", usual, MUTED)
    return Message("", usual or ("" if visible.won else "Eyes on the pile"))


def draw_banner(sheet: Sheet, message: Message) -> None:
    """Along the foot of the arena."""
    y, room = sheet.height - BANNER_HEIGHT / 2, sheet.width - 110
    detail = text(message.detail, sheet.px(24), MUTED, False, sheet.px(room * 0.48))
    aside = detail.width / sheet.unit + 16 if message.detail else 0
    headline = text(message.headline, sheet.px(31), message.colour, True, sheet.px(room - aside))
    width = headline.width / sheet.unit + aside + (0 if message.place is None else 42)
    x = (sheet.width - width) / 2
    pill = max(round(width / 40) * 40 + 72, 280)  # rounded, so that few sizes are cached
    edge = LINE if message.colour == INK else message.colour
    area = ((sheet.width - pill) / 2, y - BANNER_HEIGHT / 2, pill, BANNER_HEIGHT)
    sheet.panel(area, BANNER_HEIGHT / 2, PANEL, edge)
    if message.place is not None:
        x += sheet.put(badge(message.place, sheet.px(30)), (x, y), 0) + 12
    x += sheet.put(headline, (x, y), 0)
    sheet.put(detail, (x + 16, y + 2), 0)


def _raced(slap: Judged, race: Race) -> Message:
    time = wording.reaction(slap.reaction_us)
    if slap.verdict is Verdict.WON:
        lead = "" if race.margin_us is None else f", {wording.margin(race.margin_us)}"
        return Message(f"{PATTERNS[race.patterns[0]].title}!", time + lead, ACCENT)
    if (lead_us := race.slaps[0].at_us - slap.at_us) > 0 and slap.verdict is Verdict.LATE:
        return Message("Lost on handicap", f"{time}, first {wording.margin(lead_us)}")
    if (slap.behind_us or 0) > 0:
        return Message(f"Late {wording.margin(slap.behind_us or 0)}", time)
    return Message("Dead heat", time)


def _court_laid(visible: VisibleState) -> str:
    courts = (_COURT_NAMES.get(card.rank, "") for card in reversed(visible.pile))
    return next(filter(None, courts), "")


def _why(bad_slap: BadSlap) -> str:
    return (
        "No pattern"
        if bad_slap.early_us is None
        else f"Too early {wording.margin(bad_slap.early_us)}"
    )


def _cost(bad_slap: BadSlap) -> str:
    if bad_slap.gave_pile:
        return "gives the pile away"
    if bad_slap.put_out:
        return "is out of the game"
    if bad_slap.sits_out:
        return (f"burns {bad_slap.burned}, " if bad_slap.burned else "") + "misses this pile"
    return f"burns {counted(bad_slap.burned, 'card')}" if bad_slap.burned else "burns nothing"
