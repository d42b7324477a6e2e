"""The client against real daemons: results, errors, arrays and notifications."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import playfield


def test_an_error_has_the_servers_message_and_leaves_the_client_usable(client):
    with pytest.raises(playfield.InvalidError, match="pong") as caught:
        client.call("env.create", game="pnog")
    assert (caught.value.code, caught.value.field) == (-32602, "game")
    assert pickle.loads(pickle.dumps(caught.value)).field == "game"
    assert client.call("game.describe", game="pong")["game"] == "pong"


def test_each_code_has_its_exception(client):
    with pytest.raises(playfield.InvalidError, match=r"env\.step"):
        client.call("env.stpe")
    with pytest.raises(playfield.NotFoundError):
        client.call("replay.get", id=2**40)
    with pytest.raises(playfield.RefusedError, match="ranked"):
        client.call("env.create", game="pong", ranked=True, player="a", seed=1)
    with pytest.raises(playfield.LimitError, match="instances"):
        client.call("vec.create", game="pong", count=10**6)


def test_a_request_that_the_daemon_cannot_read_is_an_error(client):
    with pytest.raises(playfield.LimitError, match="too long"):
        client.call("game.describe", game="x" * 5_000_000)
    assert "games" in client.call("game.list")


@pytest.mark.parametrize("seed", [0, 2**32, 2**53 + 1, np.uint64(2**64 - 1)])
def test_any_seed_arrives_whole(client, seed):
    assert client.call("env.create", game="pong", seed=seed, record=False)["seed"] == str(seed)


def test_raw_and_base64_arrays_are_the_same(client):
    plain, raw = (
        client.call(
            "vec.create", game="pong", seeds=np.arange(9), observe=["rgb", "vector"], encoding=way
        )["arrays"]
        for way in (None, "raw")
    )
    assert raw["rgb"].shape == (9, 1, 256, 320, 3)
    assert raw["rgb"].any()
    assert raw.keys() == plain.keys()
    for name, array in raw.items():
        np.testing.assert_array_equal(array, plain[name], strict=True)
        assert array.flags.writeable
        assert array.flags.aligned


def test_from_has_a_python_spelling(client):
    made = client.call("env.create", game="pong", observe="gray", record=False)
    clones = client.call("vec.create", from_=made["env"], count=2, observe="gray")
    picture = playfield.decode_array(made["seats"][0]["obs"]["gray"])
    np.testing.assert_array_equal(clones["arrays"]["gray"][1, 0], picture)


def test_notifications_are_kept_while_calls_go_on(client):
    made = client.call("env.create", game="pong", record=False)
    client.call("env.watch", id=made["id"])
    client.call("env.step", env=made["env"], action=0)
    frames = client.notifications(timeout=60)
    first, second = next(frames), next(frames)
    assert first.method == "env.frame"
    assert (first.params["step"], second.params["step"]) == (0, 1)
    assert list(client.notifications(timeout=0.01)) == []


def test_threads_share_a_client(client):
    def seed_of(seed):
        return int(client.call("env.create", game="slots", seed=seed, record=False)["seed"])

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(seed_of, range(200))) == list(range(200))
