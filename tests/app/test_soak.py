import pytest

from tools.soak import soak


@pytest.mark.slow
def test_seven_rounds_of_mashing_crash_nothing_and_destroy_nothing(tmp_path):
    """The soak raises on a reset, a discard, a shutdown or a screen that cannot be left."""
    first, _, last = soak(tmp_path, games=7, rendered=3, seed=1, reports=3)
    assert last.games >= 7
    assert last.objects < first.objects * 1.2
