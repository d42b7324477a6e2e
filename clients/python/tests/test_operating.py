"""The operator's guide, followed: nginx in front, health checks, rescues and backups."""

import contextlib
import fcntl
import http.client
import json
import re
import shutil
import signal
import socket
import sqlite3
import ssl
import struct
import subprocess
import time
from pathlib import Path

import pytest

import playfield
from served import Served, ask, wait_for

GUIDE = Path(__file__).parents[3] / "docs/operating.md"


def play(client):
    env = client.call("env.create", game="slots", ranked=True, player="ann")["env"]
    return client.call("env.step", env=env, action="stop")


def health(served):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", served.http_port)) as link:
        link.request("GET", "/healthz")
        return link.getresponse().status


def episodes_in(db):
    with Served(db) as served, served.connect() as client:
        return client.call("score.top", game="slots")["scores"][0]["episodes"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """The guide's nginx.conf, with only its ports and paths changed. It gives a way to connect."""
    folder = tmp_path_factory.mktemp("nginx")
    make_key = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=x -keyout privkey.pem"
    subprocess.run([*make_key.split(), "-out", "fullchain.pem"], cwd=folder, check=True)
    ports = {"rpc": free_port(), "web": free_port()}
    with Served(folder / "db", "--public", "--proxy", "127.0.0.1") as served:
        conf = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
        temporary = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        for old, new in {
            "listen 6512": f"listen 127.0.0.1:{ports['rpc']}",
            "listen 443": f"listen 127.0.0.1:{ports['web']}",
            "1:6510;": f"1:{served.port};",
            "1:6511;": f"1:{served.http_port};",
            "/etc/playfield": str(folder),
            "/run/nginx.pid": "pid",
            "user www-data;": "daemon off; master_process off;",
            "http {": "http { access_log off;" + "".join(f"{x}_temp_path {x};" for x in temporary),
        }.items():
            assert old in conf
            conf = conf.replace(old, new)
        conf = conf.replace("include /etc/nginx/modules-enabled/*.conf;", "")
        (folder / "conf").write_text(
            f"load_module /usr/lib/nginx/modules/ngx_stream_module.so;{conf}"
        )
        program = shutil.which("nginx", path="/usr/sbin:/usr/bin")
        nginx = subprocess.Popen([program, "-p", folder, "-c", "conf", "-e", "log"])

        def connect(port, source, newest_tls=ssl.TLSVersion.MAXIMUM_SUPPORTED):
            context = ssl.create_default_context(cafile=folder / "fullchain.pem")
            context.maximum_version = newest_tls
            plain = socket.create_connection(("127.0.0.1", ports[port]), 60, (source, 0))
            return context.wrap_socket(plain, server_hostname="x")

        try:
            wait_for((folder / "pid").exists)
            yield connect
        finally:
            nginx.terminate()
            nginx.wait()


def test_behind_nginx_a_stranger_cannot_cancel_a_job(proxied):
    with proxied("rpc", "127.0.0.2") as owner, proxied("rpc", "127.0.0.3") as stranger:
        job = ask(owner, "job.submit", kind="odds", game="slots", episodes=10**12)["result"]["job"]
        assert "someone else" in ask(stranger, "job.cancel", job=job)["error"]["message"]
        assert ask(owner, "job.cancel", job=job)["result"]["state"] == "cancelled"
    with proxied("rpc", "127.0.0.3") as liar, liar.makefile("rb") as replies:
        liar.sendall(b"PROXY TCP4 127.0.0.2 127.0.0.1 1 2\r\n")
        assert json.loads(replies.readline())["error"]["code"] == -32700


def test_behind_nginx_a_stock_websocket_client_plays_as_its_own_address(proxied):
    websockets = pytest.importorskip("websockets.sync.client")

    def open_from(source, origin="https://x"):
        # This client reads and writes on two threads, and can hang if TLS 1.3's tickets arrive just
        # as it sends.
        link = proxied("web", source, ssl.TLSVersion.TLSv1_2)
        return websockets.connect("ws://x/rpc", sock=link, origin=origin)

    def call(link, method, **params):
        link.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
        return json.loads(link.recv())

    with open_from("127.0.0.2") as link, open_from("127.0.0.3") as stranger:
        view = call(link, "env.create", game="take-it", ranked=True, player="ann")["result"]
        env = view["env"]
        while not view["terminated"]:
            view = call(link, "env.step", env=env, action="pull")["result"]
        assert view["board"] == "ranked"
        assert call(link, "replay.verify", id=view["replay"])["result"]["valid"]
        job = call(link, "job.submit", kind="odds", game="slots", episodes=10**12)["result"]["job"]
        assert "someone else" in call(stranger, "job.cancel", job=job)["error"]["message"]
        assert "result" in call(link, "job.cancel", job=job)
    with pytest.raises(Exception, match="HTTP 403"):
        open_from("127.0.0.2", "https://example.org")


def test_behind_nginx_one_address_cannot_hold_every_stream(proxied):
    with contextlib.ExitStack() as links:
        player = links.enter_context(proxied("rpc", "127.0.0.2"))
        game = ask(player, "env.create", game="slots")["result"]["id"]

        def watch(source, claim):
            link = links.enter_context(proxied("web", source))
            head = f"GET /api/live/{game} HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: {claim}\r\n\r\n"
            link.sendall(head.encode())
            return int(link.recv(12).split()[1])

        assert [watch("127.0.0.2", f"127.0.1.{i}") for i in range(17)] == [200] * 16 + [429]
        assert watch("127.0.0.3", "127.0.0.2") == 200


@pytest.mark.parametrize(
    ("source", "header", "seen"),
    [
        ("127.0.0.5", b"PROXY TCP6 2001:db8::7 ::1 1 2\r\n", "2001:db8::"),
        (
            "127.0.0.5",
            b"\r\n\r\n\0\r\nQUIT\n\x21\x11" + struct.pack(">H4B8x", 12, 192, 0, 2, 9),
            "192.0.2.9",
        ),
        ("127.0.0.5", b"PROXY UNKNOWN\r\n", "127.0.0.5"),
        ("127.0.0.5", b"", "127.0.0.5"),
        ("127.0.0.5", b"PROXY TCP4 nowhere ::1 1 2\r\n", "malformed"),
        ("127.0.0.8", b"PROXY TCP4 192.0.2.9 127.0.0.1 1 2\r\n", "invalid JSON"),
    ],
)
def test_only_a_trusted_proxy_is_believed(tmp_path, source, header, seen):
    (tmp_path / "tokens").write_text("root:secret:admin")
    flags = "--public", "--token-file", tmp_path / "tokens", "--proxy", "127.0.0.4/30"
    with (
        Served(":memory:", *flags) as served,
        socket.create_connection(("127.0.0.1", served.port), 60, (source, 0)) as link,
        served.connect() as admin,
    ):
        link.sendall(header)
        reply = ask(link, "server.info")
        admin.call("auth", token="secret")
        if "error" in reply:
            assert seen in reply["error"]["message"]
        else:
            assert f"address {seen}" in [
                c["client"] for c in admin.call("admin.clients")["clients"]
            ]


def test_head_of_a_live_stream_has_no_body():
    with Served(":memory:") as served, served.connect() as client:
        game = client.call("env.create", game="slots")["id"]
        with socket.create_connection(("127.0.0.1", served.http_port), 60) as link:
            head = f"HEAD /api/live/{game} HTTP/1.1\r\nHost: localhost\r\nConnection: close"
            link.sendall(head.encode() + b"\r\n\r\n")
            head, body = b"".join(iter(lambda: link.recv(4096), b"")).split(b"\r\n\r\n", 1)
    assert b"text/event-stream" in head
    assert body == b""


def test_a_failing_store_shows_in_the_health_and_the_exit_status(tmp_path):
    with Served(tmp_path / "db") as served, served.connect() as client:
        assert health(served) == 200
        served.fill_disk()
        assert play(client)["replay"] is None
        assert health(served) == 503
        assert served.stop() == 1


@pytest.mark.parametrize("mishap", ["rm db", "rm db*", "rm db-wal", "mv db moved"])
def test_a_database_that_loses_its_name_is_rescued(tmp_path, mishap):
    with Served(tmp_path / "db") as served, served.connect() as client:
        play(client)
        client.call("replay.list")  # a reader is open too
        subprocess.run(mishap, shell=True, cwd=tmp_path, check=True)
        assert play(client)["replay"] == 2
        assert len(client.call("replay.list")["replays"]) == 2
        assert health(served) == 200
    assert episodes_in(tmp_path / "db") == 2


def test_a_database_that_is_replaced_is_rescued_beside_the_other(tmp_path):
    with Served(tmp_path / "other") as other, other.connect() as client:
        play(client)
        assert other.stop() == 0
    with Served(tmp_path / "db") as served, served.connect() as client:
        play(client)
        play(client)
        (tmp_path / "other").rename(tmp_path / "db")
        wait_for(lambda: health(served) == 503)
        assert play(client)["replay"] == 3
        assert served.stop() == 1
    assert episodes_in(tmp_path / "db") == 1
    assert episodes_in(*tmp_path.glob("db.rescued-*")) == 3


def test_the_writers_lock_leaves_the_whole_file_free(tmp_path):
    """On NFS and SMB, an flock is a lock on every byte, SQLite's among them."""
    with Served(tmp_path / "db"), open(tmp_path / "db") as file:
        command = [playfield.program(), "serve", "--port", "0", "--db", tmp_path / "db"]
        assert b"in use" in subprocess.run(command, capture_output=True, timeout=60).stderr
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_backup_leaves_nothing(tmp_path, number):
    with Served(tmp_path / "db") as served:
        served.stop()
    (tmp_path / "out").mkdir()
    with contextlib.closing(sqlite3.connect(tmp_path / "db")) as holder:
        holder.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")  # so that it waits
        command = [playfield.program(), "backup", "--db", tmp_path / "db", tmp_path / "out/copy"]
        backup = subprocess.Popen(["env", "--default-signal", *command])  # a shell's & ignores it
        wait_for(lambda: any((tmp_path / "out").iterdir()))
        time.sleep(0.05)
        backup.send_signal(number)
        assert backup.wait() == -number
    wait_for(lambda: not any((tmp_path / "out").iterdir()))


def test_an_evaluation_loop_is_not_charged_for_its_last_reset(daemon):
    keywords = {"ranked": True, "ranked_episodes": 3, "player": "ann", "address": daemon.address}
    with playfield.Env("slots", **keywords) as env:
        env.reset()
        for _ in range(3):
            assert env.step(1)[2]
            env.reset()
    with playfield.Client(daemon.address) as client:
        (row,) = client.call("score.top", game="slots")["scores"]
    assert (row["episodes"], row["mean"]) == (3, 0)
