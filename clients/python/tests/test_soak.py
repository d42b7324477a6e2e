"""Every method, from several connections, with drops, kills and a failing disk, against a model.

PLAYFIELD_SOAK=SEED:SECONDS runs one seed for long.
"""

import contextlib
import os
import random
import signal
import sqlite3
import time
from dataclasses import dataclass

import pytest

import playfield
from served import Served, counts, send, wait_for

PLAYERS, WORST, POT = ("ann", "bo", "cy"), -99, 99


@dataclass
class Result:
    player: str
    earned: int
    score: int | None = None
    replay: int | None = None  # until it is pruned


def other_calls(held, rng):
    """Parameters for every method, with whatever handles earlier calls gave."""
    env, vec = {"env": held.get("env", "")}, {"vec": held.get("vec", "")}
    job, snapshot = {"job": held.get("job", 1)}, {"snapshot": held.get("snapshot", 1)}
    game = {"game": rng.choice(["transfer", "take-it", "pong", "ladder", "machine"])}
    name, replay = {"player": f"other {rng.randrange(4)}"}, {"replay": held.get("replay", {})}
    plain = "server.info rpc.discover game.list env.list replay.list score.tables job.list"
    return (
        {method: {} for method in [*plain.split(), "league.list", "admin.clients"]}
        | {
            f"env.{x}": env
            for x in ("observe", "render", "reset", "snapshot", "clone", "export", "close")
        }
        | {f"vec.{x}": vec for x in ("reset", "observe", "snapshot", "close")}
        | {f"env.{x}": env | snapshot for x in ("restore", "forget")}
        | {f"vec.{x}": vec | snapshot for x in ("restore", "forget")}
        | dict.fromkeys(("game.describe", "score.top", "league.top"), game)
        | {f"env.{x}": {"id": held.get("id", 1)} for x in ("watch", "unwatch")}
        | dict.fromkeys(("job.get", "job.cancel"), job)
        | dict.fromkeys(("env.import", "replay.verify"), replay)
        | dict.fromkeys(("player.claim", "admin.remove_player"), name)
        | {
            "auth": {"token": "none"},
            "env.create": game | name | {"ranked": rng.random() < 0.5, "idle_ms": 100},
            "env.hold": env | {"action": rng.randrange(2), "tap": 1},
            "env.pause": env | {"paused": rng.random() < 0.1},
            "env.show": env | {"screen": False},
            "env.join": {"invite": "none"},
            "env.step": env | {"action": rng.randrange(2)},
            "env.run": env | {"actions": [1] * rng.randrange(300)},
            "vec.create": game | {"count": 3, "record": True, "idle_ms": 100},
            "vec.step": vec | {"actions": [0, 1, 0]},
            "vec.assign": vec | {"rows": [None, {"max_steps": 2}, None]},
            "replay.get": {"id": rng.randrange(1, 50)},
            "replay.import": replay | name,
            "asset.put": {"type": "uridium-fleet", "text": "?"},
            "asset.get": {"asset": "0" * 64},
            "job.submit": game | {"kind": "odds", "episodes": 20},
            "league.submit": game | name | {"policy": "idle"},
            "league.withdraw": {"entry": 1},
            "display.render": {"scene": {}},
            "admin.ban": name | {"banned": rng.random() < 0.2},
            "admin.rename": name | {"to": f"other {rng.randrange(4)}"},
            "admin.disconnect": {"client": "token none"},
            "admin.remove": {"replay": 10**12},
            "admin.prune": {"before": "2001-01-01"},
        }
    )


class World:
    """The daemon, and what its table of ranked `slots` and their replays must hold."""

    def __init__(self, served, seed):
        self.served, self.rng = served, random.Random(seed)
        self.results, self.open, self.held, self.called = [], {}, {}, set()
        self.unsure = dict.fromkeys(PLAYERS, 0)  # games that may or may not have been stored
        self.full, self.kills, self.day = False, 0, time.gmtime()[:3]
        self.clients = [served.connect() for _ in range(3)]

    def call(self, method, **params):
        return self.rng.choice(self.clients).call(method, **params)

    def begin(self):
        player = self.rng.choice(PLAYERS)
        made = self.call("env.create", game="slots", ranked=True, player=player, idle_ms=3_600_000)
        self.open[made["env"]] = player

    def take_open(self):
        if not self.open:
            self.begin()
        env = self.rng.choice(list(self.open))
        return env, self.open.pop(env)

    def note(self, player, reply, earned, score):
        if reply["replay"] is None:
            assert self.full
            self.unsure[player] += 1
        else:
            self.results.append(Result(player, earned, score, reply["replay"]))

    def finish(self):
        env, player = self.take_open()
        end = self.call("env.run", env=env, actions=[0] * self.rng.randrange(9) + [1])
        self.note(player, end, end["seats"][0]["return"], end["seats"][0]["score"])
        self.call("env.close", env=env)

    def abandon(self):
        env, player = self.take_open()
        self.note(player, self.call("env.close", env=env), WORST, None)

    def call_others(self):
        for _ in range(8):
            method, params = self.rng.choice(list(other_calls(self.held, self.rng).items()))
            self.called.add(method)
            try:
                reply = self.call(method, **params)
            except (
                playfield.InvalidError,
                playfield.NotFoundError,
                playfield.RefusedError,
                playfield.DeniedError,
            ):
                continue
            except playfield.PlayfieldError as error:
                if self.full and "disk is full" in str(error):
                    continue
                raise
            self.held |= {
                key: reply[key] for key in ("env", "vec", "job", "snapshot") if key in reply
            }
            self.held |= {"id": reply["id"]} if method == "env.create" else {}
            self.held |= reply if method == "env.export" else {}

    def drop(self):
        self.clients.pop(0).close()
        self.clients.append(self.served.connect())

    def fill_disk(self):
        self.served.fill_disk()
        self.full = True

    def settle(self):
        """Mends the disk, and learns of the episodes whose replies gave no id."""
        self.served.fill_disk(False)
        self.full = False
        wait_for(lambda: not counts(self.clients[0])["episodes_to_retry"])
        known = {each.replay for each in self.results}
        for player in PLAYERS:
            for row in self.call("replay.list", player=player, limit=1000)["replays"]:
                if row["id"] not in known and self.unsure[player]:
                    self.unsure[player] -= 1
                    score = None if row["abandoned"] else row["scores"][0]
                    self.results.append(
                        Result(player, WORST if score is None else score - POT, score, row["id"])
                    )

    def reconnect(self):
        for client in self.clients:
            client.close()
        self.served.start()
        self.clients = [self.served.connect() for _ in self.clients]

    def restart(self):
        self.settle()
        assert not any(self.unsure.values())
        wait_for(lambda: counts(self.clients[0])["jobs_running"] == 0)
        assert self.served.stop() == 0
        self.reconnect()

    def kill(self):
        with self.served.link() as link:
            for env, player in self.open.items():
                self.unsure[player] += 1
                if self.rng.random() < 0.5:
                    send(link, "env.run", env=env, actions=[0, 0, 1])
            time.sleep(self.rng.random() / 500)
            self.served.stop(signal.SIGKILL)
        self.open.clear()
        self.kills += 1
        self.reconnect()
        self.settle()
        for player, row in self.rows("all_time").items():  # those left open may have become losses
            lost = row["episodes"] - sum(each.player == player for each in self.results)
            assert 0 <= lost <= self.unsure[player]
            self.results += [Result(player, WORST) for _ in range(lost)]
        self.unsure = dict.fromkeys(PLAYERS, 0)
        self.check()

    def best_of(self, player):
        scored = [
            x for x in self.results if x.player == player and x.replay and x.score is not None
        ]
        return max(scored, key=lambda each: (each.score, -each.replay), default=None)

    def remove(self):
        self.settle()
        if stored := [each for each in self.results if each.replay]:
            self.results.remove(removed := self.rng.choice(stored))
            self.call("admin.remove", replay=removed.replay)

    def prune(self):
        self.settle()
        self.call("admin.prune", before=time.time() + 60)
        bests = [self.best_of(player) for player in PLAYERS]
        for each in self.results:
            each.replay = each.replay if any(each is best for best in bests) else None

    def rows(self, period):
        """A player with no score is on no list by the best, so ask the file."""
        code = {
            "all_time": "= -1",
            "day": "BETWEEN 0 AND 999999",
            "week": "/ 1000000 = 1",
            "month": "/ 1000000 = 2",
        }
        with contextlib.closing(sqlite3.connect(f"file:{self.served.db}?mode=ro", uri=True)) as db:
            query = (
                "SELECT player, sum(s.episodes), sum(total) FROM (SELECT score_table, player,"
                f" episodes, total FROM standings WHERE day {code[period]} UNION ALL"
                " SELECT score_table, player, 1, entered_return FROM replays, filing"
                " WHERE id > last_replay) s"
                " JOIN score_tables ON id = score_table WHERE game = 'slots' GROUP BY player"
            )
            return {name: {"episodes": n, "total": total} for name, n, total in db.execute(query)}

    def check(self):
        self.settle()
        wanted = {
            player: {"episodes": len(own), "total": sum(own)}
            for player in PLAYERS
            if (own := [each.earned for each in self.results if each.player == player])
        }
        for period in (
            ("all_time", "day", "week", "month") if self.day == time.gmtime()[:3] else ["all_time"]
        ):
            assert self.rows(period) == wanted
        bests = sorted(filter(None, map(self.best_of, PLAYERS)), key=lambda x: (-x.score, x.replay))
        shown = self.call("score.top", game="slots")["scores"]
        assert [(row["player"], row["score"], row["replay"]) for row in shown] == [
            (x.player, x.score, x.replay) for x in bests
        ]
        for player in PLAYERS:
            listed = {
                row["id"] for row in self.call("replay.list", player=player, limit=1000)["replays"]
            }
            assert listed == {x.replay for x in self.results if x.player == player and x.replay}
        assert all(self.call("replay.verify", id=best.replay)["valid"] for best in bests)

    def act(self):
        weights = {
            self.begin: 30,
            self.finish: 25,
            self.abandon: 5,
            self.call_others: 30,
            self.drop: 3,
            self.fill_disk: 0.4,
            self.restart: 1,
            self.kill: 4,
            self.remove: 2,
            self.prune: 1,
            self.check: 2,
        }
        self.rng.choices(list(weights), list(weights.values()))[0]()


SEED, SECONDS = map(int, os.environ.get("PLAYFIELD_SOAK", "1:0").split(":"))


@pytest.mark.timeout(300 + SECONDS)
def test_the_tables_and_replays_hold_what_the_model_does(tmp_path):
    print(f"PLAYFIELD_SOAK={SEED}:{SECONDS}")
    with Served(tmp_path / "db", "--no-http") as served:
        world, steps, deadline = World(served, SEED), 0, time.monotonic() + SECONDS
        while steps < 400 or time.monotonic() < deadline:
            world.act()
            steps += 1
        world.check()
        assert world.called == {each["name"] for each in world.call("rpc.discover")["methods"]}
        print(f"{steps} steps, {world.kills} kills, {len(world.results)} results")
        for client in world.clients:
            client.close()
