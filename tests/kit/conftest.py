from unittest import mock

import pytest

from slaptable.kit.box.layout import box_layout
from slaptable.kit.builds import standard_builds
from slaptable.kit.files import build_files
from slaptable.kit.sizes import Sizes


def _without_pictures():
    """Drawing the solids takes most of the time, and one test checks those pictures."""
    return mock.patch("slaptable.kit.draw.box.picture", return_value=b"")


@pytest.fixture
def no_pictures():
    with _without_pictures():
        yield


@pytest.fixture(scope="session", params=standard_builds(Sizes()), ids=lambda build: build.folder)
def layout(request):
    return box_layout(request.param)


@pytest.fixture(scope="session")
def files(layout):
    with _without_pictures():
        return build_files(layout)
