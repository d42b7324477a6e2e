"""The Python examples under clients/examples, run as the programs that they are."""

import os
import re
import runpy
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import playfield

EXAMPLES = Path(__file__).parents[2] / "examples"
DEADLINE_S = 120


@pytest.fixture
def agent():
    """Starts socket agents, which cannot import any installed package."""
    started = []

    def start(address, *arguments, **environment):
        command = [sys.executable, "-I", "-S", EXAMPLES / "socket_agent.py", "--connect", address]
        process = subprocess.Popen(
            [*command, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, **environment},
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process:
            process.kill()


def said(process, lines):
    return dict(process.stdout.readline().split() for _ in range(lines))


def outcome(process):
    output, errors = process.communicate(timeout=DEADLINE_S)
    assert process.returncode == 0, errors
    return dict(line.split() for line in output.splitlines())


def relay_and_drop(listener, port, requests):
    """Passes on so many requests, and hangs up on both sides before the last is answered."""
    listener.settimeout(DEADLINE_S)
    with (
        listener.accept()[0] as near,
        socket.create_connection(("127.0.0.1", port), DEADLINE_S) as far,
        near.makefile("rb") as asked,
        far.makefile("rb") as answered,
    ):
        for _ in range(requests - 1):
            far.sendall(asked.readline())
            near.sendall(answered.readline())
        far.sendall(asked.readline())


def test_a_watched_duel_of_two_processes_survives_a_lost_connection(daemon, agent):
    ada = agent(daemon.address, "transfer", "--host", "--player", "ada")
    hosted = said(ada, 3)
    with playfield.Client(daemon.address) as watcher:
        watcher.call("env.watch", id=int(hosted["id"]), max_fps=1000)
        frames = (each.params for each in watcher.notifications(DEADLINE_S))

        with socket.create_server(("127.0.0.1", 0)) as listener:
            relay = f"127.0.0.1:{listener.getsockname()[1]}"
            bob = agent(relay, "--join", hosted["invite"], "--player", "bob")
            relay_and_drop(listener, daemon.port, requests=40)
        handle = said(bob, 2)["handle"]
        assert "the daemon hung up" in bob.communicate(timeout=DEADLINE_S)[1]

        midway = next(frame for frame in frames if frame["step"] >= 37)
        assert not midway["terminated"]
        assert ada.poll() is None
        assert watcher.call("replay.list")["replays"] == []

        results = outcome(agent(daemon.address, "--resume", handle)), outcome(ada)
        last = next(frame for frame in frames if frame["terminated"])
        (stored,) = watcher.call("replay.list")["replays"]
        assert stored["players"] == ["ada", "bob"]
        assert (stored["terminated"], stored["abandoned"]) == (True, False)
        assert stored["ticks"] == last["step"] > midway["step"]
        assert stored["scores"] == [seat["score"] for seat in last["seats"]]
        assert [int(each["replay"]) for each in results] == [stored["id"]] * 2
        returns = [int(each["return"]) for each in reversed(results)]
        assert returns == [seat["return"] for seat in last["seats"]]
        assert sorted(returns) == [-1, 1]
        assert watcher.call("replay.verify", id=stored["id"])["valid"]
        for name in ("ada", "bob"):
            assert watcher.call("replay.list", player=name)["replays"] == [stored]


def test_socket_agents_share_a_game_of_turns(daemon, agent):
    host = agent(daemon.address, "double-dare", "--host")
    guest = agent(daemon.address, "--join", said(host, 3)["invite"])
    first, second = outcome(host), outcome(guest)
    assert first["replay"] == second["replay"] == "1"
    assert int(first["return"]) == -int(second["return"])


def test_the_socket_agent_plays_alone_under_its_token(tmp_path, agent):
    tokens = tmp_path / "tokens"
    tokens.write_text("ada:a-token-for-this-test\n")
    with playfield.Daemon("--token-file", str(tokens)) as daemon:
        refused = agent(daemon.address, "pong")
        assert "auth" in refused.communicate(timeout=DEADLINE_S)[1]
        assert refused.returncode == 1
        result = outcome(agent(daemon.address, "pong", PLAYFIELD_TOKEN="a-token-for-this-test"))
        with playfield.Client(daemon.address, token="a-token-for-this-test") as client:
            (stored,) = client.call("replay.list", player="ada")["replays"]
    assert stored["id"] == int(result["replay"])
    assert stored["scores"][0] == int(result["return"])


def ppo(*arguments):
    command = [sys.executable, EXAMPLES / "ppo.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("game", "opponent", "steps"), [("pong", "vic:level=3", "5e5"), ("transfer", "c64", "3e5")]
)
def test_ppo_learns_to_win(game, opponent, steps):
    run = ppo(game, "--opponent", opponent, "--steps", steps, "--episodes", "200")
    assert run.returncode == 0, run.stderr
    rates = re.findall(r"(\w+) +win_rate +\S+ +\((\S+) to (\S+)\)", run.stdout)
    (learner, low, _), (baseline, _, high), *_ = rates
    assert (learner, baseline) == ("ppo", "random")
    assert float(low) > 0.5 > float(high), run.stdout


def test_the_seed_decides_what_ppo_learns():
    def returns(seed):
        run = ppo("take-it", "--steps", "5e4", "--episodes", "100", "--seed", seed)
        return re.findall(r"-?\d+\.\d{3}", run.stdout)

    assert returns("1") == returns("1") != returns("2")


def test_ppo_names_a_misspelt_game():
    run = ppo("ping")
    assert run.returncode == 2
    assert "pong" in run.stderr
    assert "Traceback" not in run.stderr


def test_the_gradients_of_ppo_are_those_of_its_loss(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # or the script would set it for later tests
    script = runpy.run_path(str(EXAMPLES / "ppo.py"))
    rng, rows, clip = np.random.default_rng(1), np.arange(64), script["CLIP"]
    net = script["Network"](5, 4, rng)
    net.weights = [rng.normal(0, 0.2, each.shape) for each in net.weights]  # in double precision
    net.biases = [rng.normal(0, 0.2, each.shape) for each in net.biases]
    obs, mask, action = rng.normal(size=(64, 5)), rng.random((64, 4)) < 0.7, rows % 4
    mask[rows, action] = True
    old = net.forward(obs, mask)[0][rows, action] + rng.normal(0, 0.3, 64)
    advantage, target = rng.normal(size=(2, 64))

    def loss():
        logs, value = net.forward(obs, mask)
        ratio = np.exp(logs[rows, action] - old)
        scaled = (advantage - advantage.mean()) / advantage.std()
        return np.mean(
            -np.minimum(ratio * scaled, ratio.clip(1 - clip, 1 + clip) * scaled)
            + script["VALUE_WEIGHT"] * (value - target) ** 2 / 2
            + script["ENTROPY_WEIGHT"] * (np.exp(logs) * logs).sum(axis=1)
        )

    gradients = script["gradients"](net, script["Batch"](obs, mask, action, old, advantage, target))
    for parameter, gradient in zip(net.weights + net.biases, gradients, strict=True):
        nudge, before = rng.normal(0, 1e-8, parameter.shape), loss()
        parameter += nudge
        assert loss() - before == pytest.approx((gradient * nudge).sum(), rel=1e-3, abs=1e-14)
