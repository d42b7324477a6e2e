"""What an environment survives: Ctrl-C at any point, a lost daemon, a fork, and other threads."""

import copy
import gc
import os
import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import playfield
from games import assert_same, make, make_vec, parallel, play, random_actions

# Makers of games that last three steps, each with an action.
KINDS = {
    "env": (lambda **more: make("slots", pulls=3, frame_stack=2, **more), 0),
    "vector": (lambda **more: make_vec("slots", 3, pulls=3, **more), [0, 0, 0]),
    "parallel": (
        lambda **more: parallel("pong", max_steps=3, **more),
        {"player_0": 1, "player_1": 2},
    ),
}
every_kind = pytest.mark.parametrize(("maker", "action"), KINDS.values(), ids=KINDS)


def episode(env, action, seed=None):
    return [env.reset(seed=seed), *(env.step(action) for _ in range(3))]


@every_kind
@pytest.mark.usefixtures("backend")
@pytest.mark.timeout(120, method="thread")  # the test takes the alarm for itself
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_reset_works_after_ctrl_c_at_any_point_and_nothing_leaks(maker, action):
    env, luck = maker(), random.Random(1)
    expected = episode(env, action, 1)
    gc.collect()
    descriptors = len(os.listdir("/proc/self/fd"))
    alarms = []

    def interrupt(*_):
        alarms.append(True)  # a finaliser may swallow the exception
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, interrupt)
    try:
        for earlier in range(60):
            try:
                signal.setitimer(signal.ITIMER_REAL, luck.uniform(0.0001, 0.002))
                while len(alarms) == earlier:
                    episode(env, action)
            except KeyboardInterrupt:
                pass
            twin = copy.deepcopy(env)
            assert_same(episode(twin, action), episode(env, action))
            twin.close()
            assert_same(episode(env, action, 1), expected)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    gc.collect()
    assert len(os.listdir("/proc/self/fd")) <= descriptors + 1


@every_kind
@pytest.mark.parametrize("seed", [None, 5])
def test_reset_works_after_the_private_daemon_is_killed(maker, action, seed):
    env, plain = maker(record=True), maker()
    episode(env, action, 1)
    process = playfield.private_daemon().process
    process.kill()
    process.wait()
    found = episode(env, action, seed)
    if seed:
        assert_same([step[0] for step in found], [step[0] for step in episode(plain, action, seed)])
    assert len(env.client.call("replay.list")["replays"]) in (1, 3)


@every_kind
def test_reset_works_after_a_daemon_is_restarted(maker, action):
    with playfield.Daemon() as first:
        env = maker(address=first.address)
        expected = episode(env, action, 1)
    with pytest.raises(playfield.DaemonError):
        env.reset(seed=1)
    with playfield.Daemon("--port", str(first.port)):
        assert_same(episode(env, action, 1), expected)


FORKS = """
import os, numpy, playfield
envs = playfield.VectorEnv("defender", 32, obs_type="gray", num_threads=3)
envs.reset(seed=1)
for round in range(10):
    envs.send([round] * 32)
    heard, said = os.pipe()
    child = os.fork()
    total = b"%d" % (envs.recv()[0].sum() + envs.step([1] * 32)[0].sum())
    if not child:
        os.write(said, total)
        os._exit(0)
    assert os.read(heard, 99) == total
    assert os.waitpid(child, 0)[1] == 0
"""


def test_a_fork_in_the_middle_of_a_step_goes_on_in_both_and_does_not_warn():
    line = [sys.executable, "-W", "always", "-c", FORKS]
    done = subprocess.run(line, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")


def test_python_threads_step_their_own_vectors_at_once():
    def run(_):
        envs = make_vec("uridium", 16, obs_type="gray", num_threads=2)
        envs.reset(seed=1)
        return play(envs, random_actions(envs, 20, 16))

    with ThreadPoolExecutor(4) as threads:
        first, *others = threads.map(run, range(4))
    for other in others:
        assert_same(other, first)


def test_python_threads_that_share_a_vector_are_refused_or_take_turns():
    envs = make_vec("defender", 64, obs_type="gray")
    envs.reset(seed=1)

    def run(_):
        try:
            return envs.step(np.zeros(64, int)) and 1
        except RuntimeError as error:
            return int("another thread" not in str(error))

    with ThreadPoolExecutor(4) as threads:
        steps = sum(threads.map(run, range(60)))
    plain = make_vec("defender", 64, obs_type="gray")
    plain.reset(seed=1)
    expected = play(plain, np.zeros((steps + 1, 64), int))[-1]
    assert_same(envs.step(np.zeros(64, int)), expected)


def test_a_failed_constructor_prints_nothing_more():
    script = (
        "import playfield\ntry: playfield.VectorEnv('pong', points=-1)\nexcept ValueError: pass"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stderr == b""
