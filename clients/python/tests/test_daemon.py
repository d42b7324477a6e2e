"""The private daemon: its end, its traces, and workers of every kind."""

import contextlib
import gc
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import playfield
from games import make

DEADLINE_S = 120


def python(script, folder, *arguments):
    """Starts a script whose every folder for files is `folder`/files, with warnings as errors."""
    files = folder / "files"
    files.mkdir()
    (folder / "script.py").write_text(script)
    return subprocess.Popen(
        [sys.executable, "-W", "error::ResourceWarning", folder / "script.py", *arguments],
        cwd=files,
        env={**os.environ, "HOME": str(files), "TMPDIR": str(files)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def ends(pid):
    deadline = time.monotonic() + DEADLINE_S
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        while Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z":
            if time.monotonic() > deadline:
                return False
            time.sleep(0.01)
    return True


PLAYER = """
import signal, playfield
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
env = playfield.Env("pong", record=True, max_steps=1)
env.reset()
env.step(0)
try:
    print(playfield.private_daemon().process.pid, flush=True)
    input()
except KeyboardInterrupt:
    env.reset()
    print("played on")
"""


@pytest.mark.parametrize("ending", ["return", "kill", "ctrl-c"])
def test_it_ends_with_the_process_and_leaves_no_files(tmp_path, ending):
    with python(PLAYER, tmp_path) as player:
        pid = int(player.stdout.readline())
        if ending == "kill":
            player.kill()
        elif ending == "ctrl-c":
            os.killpg(player.pid, signal.SIGINT)
        output, errors = player.communicate("\n")
    assert (output, errors) == ("played on\n" if ending == "ctrl-c" else "", "")
    assert ends(pid)
    assert list((tmp_path / "files").iterdir()) == []


WORKERS = """
import multiprocessing, sys
import gymnasium, numpy, playfield

def go_on(env, answer):
    answer.send((env.step(1)[0], playfield.private_daemon().process.pid))
    env.close()

if __name__ == "__main__":
    context = multiprocessing.get_context(sys.argv[1])
    env = gymnasium.make("playfield/Transfer-v1", record=True)
    env.reset(seed=1)
    env.step(2)
    answers, answer = context.Pipe()
    worker = context.Process(target=go_on, args=(env, answer))
    worker.start()
    observation, pid = answers.recv()
    worker.join()
    assert numpy.array_equal(observation, env.step(1)[0])
    assert pid != playfield.private_daemon().process.pid
    print(pid)

    native = gymnasium.make_vec("playfield/Transfer-v1", 2)
    workers = gymnasium.make_vec(
        "playfield/Transfer-v1", 2, "async", vector_kwargs={"context": sys.argv[1]}
    )
    assert numpy.array_equal(workers.reset(seed=3)[0], native.reset(seed=3)[0])
    for actions in [[1, 2], [3, 4]] * 10:
        assert numpy.array_equal(workers.step(actions)[0], native.step(actions)[0])
    workers.close()
    env.step(0)
"""


@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"])
def test_workers_run_beside_their_parent(tmp_path_factory, method):
    folder = tmp_path_factory.mktemp("w")  # short, since it will hold a socket
    with python(WORKERS, folder, method) as parent:
        output, errors = parent.communicate()
    assert (parent.returncode, errors) == (0, "")
    assert ends(int(output))


FORKED_CLIENT = """
import os, sys, playfield
client = playfield.Client()
child = os.fork()
for seed in range(100 * bool(child), 100 * bool(child) + 100):
    assert client.call("env.create", game="pong", seed=seed, record=False)["seed"] == str(seed)
if child:
    assert os.waitpid(child, 0)[1] == 0
    client.call("game.list")
"""


def test_a_forked_client_takes_no_reply_and_no_daemon_from_its_parent(tmp_path):
    with python(FORKED_CLIENT, tmp_path) as parent:
        errors = parent.communicate()[1]
    assert (parent.returncode, errors) == (0, "")


def test_a_dead_one_is_replaced_for_new_clients():
    first = playfield.private_daemon()
    first.process.kill()
    first.process.wait()
    assert "games" in playfield.Client().call("game.list")
    assert playfield.private_daemon() is not first


def test_dropped_environments_give_back_instances_memory_and_descriptors(client):
    def in_use():
        info = client.call("server.info")
        folders = ["/proc/self/fd", f"/proc/{playfield.private_daemon().process.pid}/fd"]
        held = [info["counts"][name] for name in ("instances", "memory_bytes")]
        return *held, *(len(os.listdir(folder)) for folder in folders)

    gc.collect()
    before = in_use()
    envs = [make("pong", record=True) for _ in range(20)]
    envs.append(playfield.VectorEnv("pong", 5000, record=True))
    assert in_use()[0] >= 5020
    envs[0].close()
    del envs
    deadline = time.monotonic() + DEADLINE_S
    while any(now > then for now, then in zip(in_use(), before, strict=True)):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_daemon_that_cannot_start_says_why(tmp_path, monkeypatch):
    with pytest.raises(playfield.DaemonError, match="threads"):
        playfield.Daemon("--threads", "0")
    monkeypatch.setenv("PLAYFIELD_PROGRAM", str(tmp_path / "missing"))
    with pytest.raises(playfield.DaemonError, match="PLAYFIELD_PROGRAM"):
        playfield.Daemon()


def test_a_daemon_with_a_file_keeps_its_replays(tmp_path):
    with playfield.Daemon(db=tmp_path / "kept.db") as daemon:
        env = make("pong", address=daemon.address, record=True, max_steps=1)
        env.reset(seed=9)
        replay = env.step(0)[4]["replay"]
    with playfield.Daemon(db=tmp_path / "kept.db") as daemon:
        stored = playfield.Client(daemon.address).call("replay.get", id=replay)
    assert stored["replay"]["seed"] == "9"
