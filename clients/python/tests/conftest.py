import pytest

import playfield


@pytest.fixture
def client():
    """A client of the private daemon, which all tests share."""
    with playfield.Client() as connected:
        yield connected


@pytest.fixture
def daemon():
    """A daemon for one test alone."""
    with playfield.Daemon() as started:
        yield started
