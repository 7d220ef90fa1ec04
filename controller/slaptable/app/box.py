"""The buttons and the keys as one: a real board, if there is one, beside the mock pins."""

from collections.abc import Callable, Mapping, Sequence, Set
from pathlib import Path

from slaptable.boards import open as boards
from slaptable.boards.open import BoardChoice
from slaptable.errors import SlaptableError
from slaptable.service import cache, power
from slaptable.store.config import save_wiring
from slaptable.wiring.check import check_wiring
from slaptable.wiring.model import PI_WIRING, Control, Wiring
from slaptable.wiring.panel import Fault, Panel, Probe, SwitchStats
from slaptable.wiring.signals import Clock, Press


class Box:
    """Starts with the keys alone. `rewire` opens the real buttons."""

    def __init__(
        self,
        choice: BoardChoice,
        wiring: Wiring,
        config_path: Path,
        clock: Clock,
        open_panel: Callable[[BoardChoice, Wiring], Panel] = boards.open_panel,
        open_probe: Callable[[BoardChoice], Probe] = boards.open_probe,
        keep_trying: Callable[[Path, Callable[[], None]], None] = lambda path, save: None,
    ) -> None:
        self.wiring = wiring
        self.real = not choice.is_mock
        self.pin_prefix = "GP" if choice.name == "pico" else "GPIO"
        self.appliance = power.can_shut_down()
        self.keys = boards.open_keys(PI_WIRING if self.real else wiring, clock)
        self.horizon_us = 0
        self.outage: str | None = None
        self._choice = choice
        self._config_path = config_path
        self._open_panel, self._open_probe = open_panel, open_probe
        self._keep_trying = keep_trying
        self._panel: Panel = self.keys  # the one with the lamps
        self._probe: Probe | None = None
        self._notices: list[str] = []

    @property
    def name(self) -> str:
        return self._panel.name

    @property
    def dead_heat_us(self) -> int:
        return self._panel.dead_heat_us

    @property
    def faults(self) -> Mapping[Control, Fault]:
        return {**self.keys.faults, **self._panel.faults}

    def stats(self) -> Mapping[Control, SwitchStats]:
        return self._panel.stats()

    def poll(self) -> Sequence[Press]:
        keys, panel = self.keys, self._panel
        presses = keys.poll()
        horizon_us = keys.horizon_us
        if panel is not keys:
            presses = [*presses, *panel.poll()]
            # Once the game has heard of an outage, the keys go on alone, to work the menus.
            if not (self.outage and panel.outage):
                horizon_us = min(horizon_us, panel.horizon_us)
            self.outage = panel.outage
        self.horizon_us = max(self.horizon_us, horizon_us)
        return presses

    def wait(self, timeout_us: int) -> None:
        self._panel.wait(timeout_us)

    def light(self, lit: Set[Control]) -> None:
        self._panel.light(lit)

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices + self._panel.take_notices()

    def listen(self) -> Probe:
        self._let_go()
        try:
            self._probe = self._open_probe(self._choice)
        except SlaptableError:
            self.rewire(None)
            raise
        return self._probe

    def rewire(self, wiring: Wiring | None) -> None:
        self._let_go()
        try:
            if wiring:
                check_wiring(wiring, self._choice.name)
                self.wiring = wiring
                self._save_wiring()
        except SlaptableError as error:
            self._notices.append(str(error))
            if wiring is self.wiring:
                self._keep_trying(self._config_path, self._save_wiring)
        if self.real:
            self._panel = self._open_panel(self._choice, self.wiring)

    def shut_down(self) -> None:
        power.shut_down()

    def close(self) -> None:
        self._let_go()
        self.keys.close()

    def _save_wiring(self) -> None:
        save_wiring(self._config_path, self.wiring)
        cache.keep_good_config()

    def _let_go(self) -> None:
        if self._panel is not self.keys:
            self._panel.close()
        if self._probe:
            self._probe.close()
        self._panel, self._probe, self.outage = self.keys, None, None
