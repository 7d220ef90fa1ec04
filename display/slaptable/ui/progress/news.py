"""What a game has changed for each person, in words for the scorecard."""

from slaptable.session.people import Person
from slaptable.session.progress.bests import Bests
from slaptable.ui.draw.wording import level_name, listed, name_of, reaction


def news_of(person: Person, fallen: Bests, level_before: int) -> str:
    """`fallen` has only those bests that are new."""
    bests = []
    if fallen.level:
        bests.append(f"{level_name(fallen.level)} beaten")
    if fallen.fastest_us:
        bests.append(f"fastest slap {reaction(fallen.fastest_us)}")
    if fallen.mean_us:
        bests.append(f"best mean {reaction(fallen.mean_us)}")
    told = [f"New best for {name_of(person)}: {listed(bests)}."] if bests else []
    if person.level and not level_before:
        told.append(f"{name_of(person)} plays at {level_name(person.level)}.")
    return " ".join(told)
