"""`slaptable buttons`: print button presses without starting the game."""

import json
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import click

from slaptable.app.board_setup import board_setup
from slaptable.app.commands.arguments import board_options
from slaptable.app.usb import open_usb
from slaptable.boards.open import BoardSetup
from slaptable.errors import SlaptableError
from slaptable.system.systemd import STOP_SIGNALS
from slaptable.table.stamp_order import StampOrder
from slaptable.wiring.board_table import MOCK
from slaptable.wiring.input_sources import Inputs, Source, SwitchStats
from slaptable.wiring.model import Control
from slaptable.wiring.signals import Press, now_us

POLL_US = 1_000
RACE_US = 500_000  # a press this soon after another is shown with its gap
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@board_options
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object a line.")
@click.option("--record", type=_FILE, help="Keep the raw edges in this new CSV file.")
@click.option("--edges", type=_FILE, help="Play such a file through the debouncer, at once.")
@click.option("--loopback", is_flag=True, help="Race the box against itself over two jumpers.")
@click.option(
    "--races", type=click.IntRange(1, 100_000), help="With --loopback: races a gap. Default: 100."
)
def buttons(
    as_json: bool,
    record: Path | None,
    edges: Path | None,
    loopback: bool,
    races: int | None,
    **board: Any,
) -> None:
    """Print presses as they come, until Ctrl+C."""
    if sum((bool(record), bool(edges), loopback)) > 1:
        raise click.UsageError("Give only one of --record, --edges and --loopback.")
    if races and not loopback:
        raise click.UsageError("--races goes with --loopback.")
    setup = board_setup(**board)
    if edges:
        _play_file(setup, edges, as_json)
        return
    if setup.choice.kind is not MOCK:
        from slaptable.store.lock import refuse_beside_the_service

        refuse_beside_the_service()  # a "busy" error would not say that the service is the cause
    if loopback:
        _race_loopback(setup, races or 100, as_json)
    else:
        _listen(setup, record, as_json)


def _play_file(setup: BoardSetup, path: Path, as_json: bool) -> None:
    from slaptable.boards.edge_file import RecordedBoard, read_edges
    from slaptable.boards.source import BoardSource

    board = RecordedBoard(read_edges(path, setup.wiring), setup.wiring)
    with closing(BoardSource(board, setup.wiring)) as source:
        _print_presses(source, as_json, until=lambda: board.is_finished)


def _listen(setup: BoardSetup, record: Path | None, as_json: bool) -> None:
    from slaptable.boards.edge_file import EdgeWriter
    from slaptable.boards.open import open_board
    from slaptable.boards.source import BoardSource, pins_of
    from slaptable.boards.usb.source import UsbSource
    from slaptable.store.documents.documents import CONTROLLERS
    from slaptable.store.paths import folders
    from slaptable.wiring.usb import UsbHub

    with ExitStack() as stack:
        interrupted = stack.enter_context(_signals_noted())
        board = open_board(setup.choice, pins_of(setup.wiring))
        source = stack.enter_context(closing(BoardSource(board, setup.wiring)))
        if record:
            stack.enter_context(_writing(record))
            file = stack.enter_context(record.open("x", encoding="utf-8"))
            source.on_edges = EdgeWriter(file, board.levels(), setup.wiring.pressed_level).write
        hub = UsbHub(open_usb(now_us), CONTROLLERS.peek(folders().data))
        inputs = Inputs(setup.choice.kind, setup.wiring, source)
        inputs.plug_ins.append(stack.enter_context(closing(UsbSource(hub))))
        if setup.choice.kind is MOCK:
            _say("These are mock pins, which only the table's keys press. Try --board pico.")
        _say(f"Listening to {source.name}, and to USB. Press the buttons; Ctrl+C ends.")

        def is_over() -> bool:
            for _, device, button, _ in (change for change in hub.unknown if change.down):
                _say(f"Button {button} of {device} is not set up. Open the table, and press it.")
            return interrupted()

        _print_presses(inputs, as_json, until=is_over)


def _race_loopback(setup: BoardSetup, races: int, as_json: bool) -> None:
    from slaptable.system.loopback import Loopback

    with _signals_noted() as interrupted, closing(Loopback(setup.choice, setup.wiring)) as loopback:
        _say(loopback.instructions)
        report = loopback.run(races, until=interrupted)
    click.echo(json.dumps(report.as_json()) if as_json else report.as_text())
    if report.errors:
        raise SlaptableError("Some races were judged wrongly. Check the jumpers, and run it again.")


def _print_presses(source: Source | Inputs, as_json: bool, until: Callable[[], bool]) -> None:
    """In stamp order, as the referee would get them. A held button's lamp is lit."""
    if as_json:
        click.echo('{"ready": true}')
    waiting = StampOrder[Press]()
    held: set[Control] = set()
    previous: Press | None = None
    troubles: set[str] = set()
    while not until():
        for heard in source.poll():
            waiting.add(heard.at_us, heard)
        while press := waiting.take_before(source.horizon_us):
            if press.down:
                held.add(press.control)
                click.echo(_as_json(press) if as_json else _as_text(press, previous))
                previous = press
            else:
                held.discard(press.control)
        source.light(held)
        troubles = _say_faults(source, troubles)
        source.wait(POLL_US)
    for control, stats in source.stats().items():
        if stats != SwitchStats() and not as_json:
            _say(_summary(control, stats))


def _summary(control: Control, stats: SwitchStats) -> str:
    line = (
        f"{control}: {stats.presses} press{'' if stats.presses == 1 else 'es'}, "
        f"bounce up to {stats.worst_bounce_us} us; spikes {stats.spikes}, "
        f"lost edges {stats.lost_edges}, late edges {stats.late_edges}"
    )
    if stats.dropouts:
        line += f", dropouts {stats.dropouts} of up to {stats.worst_dropout_us} us"
    return f"{line}. It is worn: check its connectors, or change it." if stats.is_worn else line


def _as_json(press: Press) -> str:
    place, button = press.control
    return json.dumps({"at_us": press.at_us, "seat": place, "button": button})


def _as_text(press: Press, previous: Press | None) -> str:
    line = f"{press.at_us // 10**6:>9}.{press.at_us % 10**6:06} s  {press.control}"
    if previous and previous.control != press.control and press.at_us - previous.at_us < RACE_US:
        line += f", {(press.at_us - previous.at_us) / 1000:.3f} ms after {previous.control}"
    return line


def _say_faults(source: Source | Inputs, said: set[str]) -> set[str]:
    troubles = {f"Fault: {control} is {fault}." for control, fault in source.faults.items()}
    if source.outage:
        troubles.add(source.outage)
    for message in (*source.take_notices(), *sorted(troubles - said)):
        _say(message)
    return troubles


def _say(message: str) -> None:
    click.echo(message, err=True)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError as error:
        raise SlaptableError(f"{path} already exists. Record to a new file.") from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SlaptableError(f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def _signals_noted() -> Iterator[Callable[[], bool]]:
    """Let Ctrl+C, a kill or a closed terminal end the loop, so that the lamps are put out."""
    caught: list[int] = []
    before = {
        stop: signal.signal(stop, lambda number, _: caught.append(number)) for stop in STOP_SIGNALS
    }
    try:
        yield lambda: bool(caught)
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)
