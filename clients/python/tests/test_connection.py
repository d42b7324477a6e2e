"""Tokens, TLS, and daemons that die, stall or are not there."""

import asyncio
import contextlib
import os
import signal
import socket
import ssl
import subprocess
import threading

import pytest

import playfield
from games import assert_same, make
from playfield._wire import split_address


@pytest.fixture
def guarded(tmp_path):
    (tmp_path / "tokens").write_text("ada:a-long-enough-secret-token\n")
    with playfield.Daemon("--token-file", str(tmp_path / "tokens")) as daemon:
        yield daemon.address, "a-long-enough-secret-token"


def test_a_token_names_the_player(guarded):
    address, token = guarded
    with pytest.raises(playfield.DeniedError, match="needs a token"):
        make("pong", address=address)
    with pytest.raises(playfield.DeniedError, match="not known"):
        playfield.Client(address, token="wrong")
    with make("pong", address=address, token=token, record=True, max_steps=1) as env:
        env.reset()
        env.step(0)
        assert "ada" in str(env.client.call("replay.list")["replays"])


def test_the_token_may_come_from_the_environment(guarded, monkeypatch):
    address, token = guarded
    monkeypatch.setenv("PLAYFIELD_TOKEN", token)
    assert "env" in playfield.Client(address).call("env.create", game="pong")


@pytest.fixture
def proxy(tmp_path, daemon):
    """A real TLS proxy before a daemon: its address, and its certificate."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *names, *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    async def pump(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(1 << 16):
                writer.write(data)

    async def relay(reader, writer):
        behind = await asyncio.open_connection("127.0.0.1", daemon.port)
        await asyncio.gather(pump(reader, behind[1]), pump(behind[0], writer))

    async def serve():
        async with await asyncio.start_server(relay, sock=listener, ssl=context):
            await asyncio.to_thread(finished.wait)

    finished = threading.Event()
    listener = socket.create_server(("127.0.0.1", 0))
    thread = threading.Thread(target=asyncio.run, args=[serve()])
    thread.start()
    yield f"127.0.0.1:{listener.getsockname()[1]}", certificate
    finished.set()
    thread.join()


def test_tls_carries_steps_and_checks_the_certificate(proxy):
    address, certificate = proxy
    with pytest.raises(playfield.DaemonError, match="certificate"):
        playfield.Client(address, tls=True)
    tls = ssl.create_default_context(cafile=certificate)
    near = playfield.Env("pong", obs_type="rgb")
    with playfield.Env("pong", obs_type="rgb", address=address, tls=tls) as far:
        assert_same(far.reset(seed=1), near.reset(seed=1))
        for action in range(4):
            assert_same(far.step(action), near.step(action))


def test_nobody_listening_is_an_error():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(playfield.DaemonError, match=r"cannot connect.*refused"):
            playfield.Client(f"127.0.0.1:{unused.getsockname()[1]}")


def test_another_protocol_is_an_error():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        client = playfield.Client(f"127.0.0.1:{listener.getsockname()[1]}")
        with listener.accept()[0] as other:
            other.sendall(b"220 ready for mail\r\n")
            with pytest.raises(playfield.DaemonError, match="not Playfield's protocol"):
                client.call("game.list")


def start(kind, **keywords):
    """An environment that is on its fast path, and an action for it."""
    env, action = kind("pong", **keywords), [0] if kind is playfield.VectorEnv else 0
    env.reset(seed=1)
    env.step(action)
    return env, action


@pytest.mark.parametrize("kind", [playfield.Env, playfield.VectorEnv])
def test_a_killed_daemon_is_an_error(daemon, kind):
    env, action = start(kind, address=daemon.address)
    daemon.process.kill()
    daemon.process.wait()
    for _ in range(2):
        with pytest.raises(playfield.DaemonError, match=daemon.address):
            env.step(action)
    env.close()


def waiting_game(client):
    """A handle whose next step waits for a rival, and the rival's."""
    made = client.call("env.create", game="pong", seats=["me", "open"], turn_ms=3_600_000)
    return made["env"], client.call("env.join", invite=made["invites"]["1"])["env"]


def test_a_daemon_that_dies_during_a_wait_is_an_error(daemon):
    client = playfield.Client(daemon.address, timeout=None)
    mine, _ = waiting_game(client)
    threading.Timer(0.1, daemon.process.kill).start()
    with pytest.raises(playfield.DaemonError, match="lost the daemon"):
        client.call("env.step", env=mine, action=0)


@pytest.mark.parametrize(
    "wait",
    [
        lambda client: client.call("game.list"),
        lambda client: client.call("game.describe", game="x" * 50_000_000),
        lambda client: next(client.notifications()),
    ],
)
def test_a_frozen_daemon_is_an_error_until_it_thaws(daemon, wait):
    client = playfield.Client(daemon.address)
    client._wire._timeout = 0.2  # for this connection alone, so a busy machine cannot fail the next
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        os.waitid(os.P_PID, daemon.process.pid, os.WSTOPPED)
        with pytest.raises(playfield.DaemonError, match=r"for 0\.2 seconds"):
            wait(client)
    finally:
        daemon.process.send_signal(signal.SIGCONT)
    assert "games" in client.call("game.list")


def test_a_live_daemon_may_take_longer_than_the_timeout(daemon):
    client, rival = playfield.Client(daemon.address, timeout=3), playfield.Client(daemon.address)
    mine, theirs = waiting_game(client)
    threading.Timer(3.5, rival.call, ["env.step"], {"env": theirs, "action": 0}).start()
    assert client.call("env.step", env=mine, action=0)["step"] == 1


def test_an_interrupted_call_leaves_the_client_and_its_games_usable(daemon):
    client = playfield.Client(daemon.address)
    lone = client.call("env.create", game="pong", idle_ms=0)["env"]
    mine, theirs = waiting_game(client)
    threading.Timer(0.3, signal.pthread_kill, [threading.get_ident(), signal.SIGUSR1]).start()
    previous = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        client.call("env.step", env=mine, action=0)
    signal.signal(signal.SIGUSR1, previous)
    assert client.call("env.step", env=theirs, action=0)["step"] == 1
    assert client.call("env.observe", env=lone)["step"] == 0


def test_notifications_may_come_between_an_environments_steps(daemon):
    env, alone = start(playfield.Env, address=daemon.address)[0], start(playfield.Env)[0]
    [game] = env.client.call("env.list")["envs"]
    env.client.call("env.watch", id=game["id"])
    for action in [1, 2, 3] * 5:
        assert_same(env.step(action), alone.step(action))
    assert next(env.client.notifications(60)).method == "env.frame"


def test_a_closed_client_stays_closed(client):
    client.close()
    with pytest.raises(playfield.DaemonError, match="closed"):
        client.call("game.list")


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("host", ("host", 6510)),
        ("host:7", ("host", 7)),
        (":7", ("127.0.0.1", 7)),
        ("::1", ("::1", 6510)),
        ("[::1]", ("::1", 6510)),
        ("[::1]:7", ("::1", 7)),
    ],
)
def test_addresses(address, expected):
    assert split_address(address) == expected


@pytest.mark.parametrize("address", ["host:", "host:0", "host:65536", "host:x", "tcp://host:7"])
def test_bad_addresses(address):
    with pytest.raises(ValueError, match="HOST:PORT"):
        split_address(address)
