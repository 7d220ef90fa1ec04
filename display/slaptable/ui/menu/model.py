"""A menu as data. Pages are built afresh after each change, so they cannot go stale."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from slaptable.session.lamps import LitLamps
from slaptable.ui.draw.layout import Sheet

Callback = Callable[[], object]
Picture = Callable[[Sheet], None]
Value = TypeVar("Value")


class Item(Struct, frozen=True):
    label: str
    value: str = ""
    help: str = ""
    act: Callback | None = None
    step_value: Callable[[int], None] | None = None  # steps the value; choosing steps it forward
    fraction: float | None = None  # a slider's position; holding the button keeps it moving
    checked: bool | None = None  # a switch's position
    hold: bool = False  # needs a deliberate hold, as whatever destroys something does
    place: int | None = None  # the place whose badge is drawn beside it
    portrait: str = ""  # a person's picture, which is drawn there too
    picture: Picture | None = None
    lamps: LitLamps | None = None  # lit while it is selected
    opens: Callable[[Any], "Page"] | None = None  # given the menu, so its pictures are made ahead
    other_pictures: Sequence[Picture] = ()  # those that its next values will have
    private: bool = False  # for people at the table itself, as is all that it opens

    @property
    def bars_phones(self) -> bool:
        return self.hold or self.private


class Page(Struct, frozen=True):
    title: str
    items: Sequence[Item]
    picture: Picture | None = None  # beside the list, unless the item has its own
    full_picture: Picture | None = None  # fills the page, with the items in a row beneath
    note: str = ""  # shown where an item has no help
    status: str = ""  # beside the title, whichever item is selected
    lamps: LitLamps | None = None
    watch: Callable[[], object] | None = None  # the page is rebuilt when this changes
    work: Callable[[], bool] | None = None  # done between frames, for as long as it says true
    tests_buttons: bool = False  # so neither the menu button nor a held flip goes back


def choice(
    label: str,
    options: Sequence[Value],
    current: Value,
    set_value: Callable[[Value], object],
    *,
    word: Callable[[Value], str] = lambda value: str(value).capitalize(),
    help: str = "",
) -> Item:
    """An item that goes round its options."""

    def step_value(step: int) -> None:
        index = options.index(current) + step if current in options else 0
        set_value(options[index % len(options)])

    return Item(label, word(current), help, step_value=step_value)


def slider(
    label: str,
    span: range,
    current: int,
    set_value: Callable[[int], object],
    *,
    unit: str,
    help: str,
) -> Item:
    """An item that goes along a range. It wraps, since a slap button can only step forward."""

    def step_value(step: int) -> None:
        further = [value for value in span[::step] if (value - current) * step > 0]
        set_value(further[0] if further else span[::step][0])

    fraction = (current - span[0]) / (span[-1] - span[0])
    return Item(label, f"{current} {unit}".strip(), help, step_value=step_value, fraction=fraction)


def switch(label: str, on: bool, set_value: Callable[[bool], object], *, help: str = "") -> Item:
    def step_value(step: int) -> None:
        set_value(not on)

    return Item(label, "On" if on else "Off", help, step_value=step_value, checked=on)
