"""Runs a local Ray for test_research.py, which gives it a network namespace and a folder."""

import contextlib
import fcntl
import json
import os
import signal
import socket
import struct
import sys
import tempfile
from pathlib import Path

SIOCSIFFLAGS, IFF_UP = 0x8914, 1

folder = Path(sys.argv[1])
assert os.readlink("/proc/self/ns/net") != sys.argv[2], "this is the test's own network"
with socket.socket() as control:
    fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


def idle_but_fatal_twice(obs, mask):
    with contextlib.suppress(FileExistsError):
        (folder / "killed").touch(exist_ok=False)
        os.kill(os.getpid(), signal.SIGKILL)
    with contextlib.suppress(FileExistsError):
        (folder / "killed its program").touch(exist_ok=False)
        [program] = Path("/proc/thread-self/children").read_text().split()
        os.kill(int(program), signal.SIGKILL)
    return [0] * len(obs)


def main():
    import ray

    import playfield

    with tempfile.TemporaryDirectory() as scratch:  # a short path, for Ray's sockets
        ray.init(
            address="local",
            num_cpus=2,
            num_gpus=0,
            object_store_memory=100 << 20,
            include_dashboard=False,
            _temp_dir=scratch,
        )
        try:
            report = folder / "report.html"
            odds = playfield.odds("transfer", episodes=10**5, seed=3, backend="ray", report=report)
            entrants = [idle_but_fatal_twice, "hold"]
            arena = playfield.arena("double-dare", entrants, episodes=90, backend="ray", shards=3)
        finally:
            ray.shutdown()
    (folder / "results.json").write_text(json.dumps({"odds": odds, "arena": arena}))


main()
