"""A daemon that is killed while it stores large groups, and so has sums and seeds left unfiled.

PLAYFIELD_BUSY_KILLS=N kills it so many times.
"""

import contextlib
import json
import os
import random
import signal
import sqlite3
import subprocess

import pytest

import playfield
from served import Served

PLAYERS, KILLS = 100, int(os.environ.get("PLAYFIELD_BUSY_KILLS", "4"))


def round_of(envs):
    run = {"id": 1, "method": "env.run"}, {"actions": [0] * 8 + [1]}
    reset = {"method": "env.reset"}, {}
    return b"".join(
        json.dumps({"jsonrpc": "2.0", **call, "params": {"env": env, **params}}).encode() + b"\n"
        for env in envs
        for call, params in (run, reset)
    )


def play_until_killed(served, rng):
    """Gives the last timesteps that came."""
    with served.connect() as client, served.link() as link, link.makefile("rb") as replies:
        requests = round_of(
            client.call("env.create", game="slots", ranked=True, player=f"p{number}")["env"]
            for number in range(PLAYERS)
        )
        told = []
        link.sendall(requests)
        for count in range(rng.randrange(5 * PLAYERS, 20 * PLAYERS)):
            if count % PLAYERS == 0:
                link.sendall(requests)
            told.append(json.loads(replies.readline())["result"])
        served.stop(signal.SIGKILL)
    return told


def select(path, query):
    with contextlib.closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as db:
        return db.execute(query).fetchall()


def check_table(rows, path):
    shown = {row["player"]: (row["episodes"], row["mean"], row["score"]) for row in rows}
    query = "SELECT player, count(*), avg(entered_return), max(entered_score) FROM replays"
    wanted = select(path, query + " WHERE score_table GROUP BY player")
    assert shown == {name: (count, pytest.approx(mean), best) for name, count, mean, best in wanted}


@pytest.mark.timeout(300 + 2 * KILLS)
def test_what_was_acknowledged_is_on_its_table_before_and_after_the_restart(tmp_path):
    rng, path, unfiled = random.Random(1), tmp_path / "db", 0
    scores = [playfield.program(), "scores", "slots", "--db", path, "--json", "--limit", "1000"]
    with Served(path, "--no-http") as served:
        for _ in range(KILLS):
            told = play_until_killed(served, rng)
            unfiled += bool(select(path, "SELECT 1 FROM replays, filing WHERE id > last_replay"))
            seeds = dict(select(path, "SELECT id, seed FROM replays"))
            assert all(seeds[each["replay"]] % 2**64 == int(each["seed"]) for each in told)
            check_table(json.loads(subprocess.check_output(scores))["scores"], path)

            served.start()
            [(buckets,)] = select(path, "SELECT count(DISTINCT bucket) FROM entered_seeds")
            assert 0 < buckets <= 2 + len(seeds) // 8192
            with served.connect() as client:
                last = client.call("replay.get", id=told[-1]["replay"])
                own = client.call("replay.list", player=last["player"])["replays"]
                assert last["id"] in [row["id"] for row in own]
                copy = client.call("replay.import", replay=last["replay"], player="thief")
                assert "seed" in copy["reason"]
                check_table(client.call("score.top", game="slots", limit=1000)["scores"], path)
    assert unfiled
