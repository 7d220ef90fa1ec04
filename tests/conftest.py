import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

pytest.register_assert_rewrite("tests.support")


def _is_plain(config):
    """Whether no files are named. Named ones all run, in one process, slow or not."""
    return config.args_source is not pytest.Config.ArgsSource.ARGS


def pytest_configure(config):
    if _is_plain(config) and not config.option.markexpr:
        config.option.markexpr = "not slow"


def pytest_xdist_auto_num_workers(config):
    return None if _is_plain(config) else 0


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Keep every test away from the real configuration and data."""
    monkeypatch.setenv("SLAPTABLE_HOME", str(tmp_path / "home"))


@pytest.fixture
def open_party(tmp_path):
    """Opens the table. Opening it again first switches the last one off, and keeps its files."""
    from tests.support.party import Party  # once its assertions are set to be rewritten

    with ExitStack() as stack:

        def switch_on(*options, **box):
            stack.close()
            return stack.enter_context(Party(tmp_path / "home", *options, **box))

        yield switch_on


@pytest.fixture
def party(open_party):
    return open_party()


@pytest.fixture
def open_window(tmp_path):
    from tests.support.real_window import x_screen

    with x_screen(tmp_path) as open_on_it:
        yield open_on_it


@pytest.fixture
def written(monkeypatch):
    """Every line that is lettered."""
    from slaptable.ui.draw import layout

    lines, text = [], layout.text
    monkeypatch.setattr(
        layout, "text", lambda words, *how: lines.append(words) or text(words, *how)
    )
    return lines
