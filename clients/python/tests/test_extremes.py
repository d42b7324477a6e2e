"""With every size and effort at its greatest, each method ends, is refused, or can be ended."""

import contextlib
import random
import time

import pytest

from games import GAMES
from served import Served, ask, counts, wait_for

PATIENCE_S = 20  # no timing: work that heeds nothing takes minutes or hours


def greatest(options):
    return {
        each["name"]: each["max"] for each in options if each["type"] == "integer" and "max" in each
    }


def extreme_requests(client, game, policy, big_options):
    """A request to each method that takes a game, with the greatest of every whole number."""
    described = client.call("game.describe", game=game)
    values = ",".join(f"{name}={most}" for name, most in greatest(policy["parameters"]).items())
    spec = f"{policy['name']}:{values}".rstrip(":")
    options = greatest(described["options"])
    options = {name: options[name] for name in big_options(sorted(options))}
    seats = described["seats"]
    given = {
        "env.create": [{"seats": [spec] * seats, "record": False}],
        "vec.create": [{"seats": [spec, "me"][-seats:], "count": 4096}],
        "job.submit": [
            {"kind": "odds", "policies": [spec] * seats},
            {"kind": "arena", "policies": [spec, "tap"]},
            {"kind": "exploit", "policies": [spec], "effort": 100},
            {"kind": "solve", "policies": [spec] * seats},
        ],
    }
    left_out = {
        "rules",
        "turn_ms",
        "ranked_episodes",
        "step",
        "effort",
        "frame_stack",
        "max_episode_steps",
    }
    for method in client.call("rpc.discover")["methods"]:
        fields = {each["name"]: each["schema"] for each in method["params"]}
        most = {
            name: x["maximum"]
            for name, x in fields.items()
            if "maximum" in x and name not in left_out
        }
        most |= {
            key: value for key, value in (("game", game), ("options", options)) if key in fields
        }
        for more in given.get(method["name"], [{}]):
            unwanted = {
                "solve": ("episodes", "repeat", "sticky", "max_steps"),
                "exploit": ("repeat", "sticky"),
            }.get(more.get("kind"), ())
            yield (
                method["name"],
                {k: v for k, v in (most | more).items() if k not in (*unwanted, "sticky")},
            )


def see_through(served, watcher, method, params):
    """Gives the seconds that it took to end, once it was no longer wanted."""
    with served.link(0.2) as link, contextlib.suppress(TimeoutError):
        reply = ask(link, method, **params | {"idle_ms": 0} if "idle_ms" in params else params)
        if method == "vec.create" and "result" in reply:
            ask(link, "vec.step", vec=reply["result"]["vec"], actions=[0] * 4096)
        if method == "job.submit" and "result" in reply:
            job = watcher.call("job.get", job=reply["result"]["job"], wait_ms=50)["job"]
            asked = time.monotonic()
            assert watcher.call("job.cancel", job=job)["state"] in ("done", "failed", "cancelled")
            return time.monotonic() - asked
    asked = time.monotonic()
    busy = "envs", "vectors", "long_work", "jobs_running"
    wait_for(
        lambda: (
            (now := counts(watcher))["waiting_requests"] == 1 and not any(now[key] for key in busy)
        ),
        PATIENCE_S,
    )
    return time.monotonic() - asked


def check(pairs, seed):
    rng, times = random.Random(seed), []
    with Served(":memory:", "--threads", "2") as served, served.connect() as watcher:
        every = [
            (game, each)
            for game in GAMES
            for each in watcher.call("game.describe", game=game)["policies"]
            if each["name"] != "net"
        ]
        for game, policy in rng.sample(every, pairs or len(every)):
            for method, params in extreme_requests(
                watcher, game, policy, lambda names: [x for x in names if rng.random() < 0.3]
            ):
                print(method, params)
                times.append((see_through(served, watcher, method, params), method, params))
        assert served.stop() == 0
    print(*sorted(times, key=lambda each: -each[0])[:12], len(times), sep="\n")


def test_a_few_policies():
    check(2, seed=1)


@pytest.mark.slow
@pytest.mark.timeout(3000)
def test_every_policy():
    check(None, seed=2)
