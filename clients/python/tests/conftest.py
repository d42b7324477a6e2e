import pytest

import games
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


@pytest.fixture(params=["local", "daemon"])
def backend(request, monkeypatch):
    """Has the makers in games.py play in this process, and then on the private daemon."""
    if request.param == "daemon":
        monkeypatch.setitem(games.BACKEND, "address", playfield.private_daemon().address)
    return request.param
