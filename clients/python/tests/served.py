"""A daemon that a test runs as an operator would: with flags, signals and a failing disk."""

import json
import resource
import signal
import socket
import subprocess
import time

import playfield


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def send(link, method, **params):
    """Starts a request on a plain socket."""
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    link.sendall(json.dumps(request).encode() + b"\n")


def ask(link, method, **params):
    """The whole reply, be it a result or an error."""
    send(link, method, **params)
    with link.makefile("rb") as replies:
        return json.loads(replies.readline())


class Served:
    def __init__(self, db, *flags):
        self.db, self.flags = db, ["--port", "0", "--json", "--exit-with-parent", *flags]
        self.start()

    def start(self):
        command = [playfield.program(), "serve", "--quiet", "--db", self.db, *self.flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        with self.process.stdout as out:
            ports = json.loads(out.readline())
        self.port, self.http_port = ports["port"], ports["http_port"]

    def connect(self):
        return playfield.Client(f"127.0.0.1:{self.port}")

    def link(self, seconds=60):
        return socket.create_connection(("127.0.0.1", self.port), seconds)

    def stop(self, number=signal.SIGTERM):
        """Gives the exit status."""
        self.process.send_signal(number)
        return self.process.wait(60)

    def fill_disk(self, full=True):
        size = 1 if full else resource.RLIM_INFINITY
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop(signal.SIGKILL)


def counts(client):
    return client.call("server.info")["counts"]
