"""odds, arena and solve from Python."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import playfield


@pytest.fixture
def hold_at_28(client):
    described = client.call("game.describe", game="double-dare")
    points = described["observations"]["vector"]["names"].index("points")

    def copy(obs, mask):
        return (np.rint(obs[:, points] * 200) >= 28) & mask[:, 1]  # in shares of twice the target

    return copy


def test_a_python_copy_of_a_policy_gives_its_digest(hold_at_28):
    built_in = playfield.odds("double-dare", ["hold:at=28", "hold:at=10"], episodes=3000, seed=5)
    copied = playfield.odds("double-dare", [hold_at_28, "hold:at=10"], episodes=3000, seed=5)
    assert copied["policies"] == ["@copy", "hold:at=10"]
    assert copied["digest"] == built_in["digest"]
    assert copied["metrics"]["win_rate"]["low"] == built_in["metrics"]["win_rate"]["low"]


def test_functions_enter_an_arena_and_its_report(hold_at_28, tmp_path):
    built_in = playfield.arena("double-dare", ["hold", "idle", "hold:at=4"], episodes=200)
    entrants = {"<b>mine": hold_at_28, "bmine": lambda obs, _: [0] * len(obs), "": "hold:at=4"}
    mixed = playfield.arena("double-dare", entrants, episodes=200, report=tmp_path / "r.html")
    assert mixed["digest"] == built_in["digest"]
    assert mixed["policies"] == ["@bmine", "@bmine-2", "hold:at=4"]
    assert "<td>@bmine-2" in (tmp_path / "r.html").read_text()


def test_a_function_can_play_from_pixels():
    def stop(obs, mask):
        assert obs.shape[1:] == (84, 84)
        assert obs.std() > 0
        return np.ones(len(obs), int)

    assert playfield.odds("slots", [stop], episodes=3, observe="gray")["ticks"] == 3


@pytest.mark.parametrize(
    ("policy", "error", "words"),
    [
        (lambda obs, mask: 1 / 0, ZeroDivisionError, "division"),
        (lambda obs, mask: 0, ValueError, "one for each observation"),
        (lambda obs, mask: np.zeros(len(obs)), ValueError, "float64"),
        (lambda obs, mask: np.full(len(obs), -1), ValueError, "unknown action -1"),
        (lambda obs, mask: np.full(len(obs), 7), playfield.InvalidError, "unknown action 7"),
        ("pul", playfield.InvalidError, "did you mean 'pull'"),
        (3, TypeError, "a name or a function"),
    ],
)
def test_a_faulty_policy_is_an_error_and_never_a_hang(policy, error, words):
    with pytest.raises(error, match=words):
        playfield.odds("slots", [policy], episodes=10**12, threads=3)


def test_a_job_gives_the_same_digest(daemon):
    settings = {"options": {"odds": 2, "memory": False}, "episodes": 1e3, "seed": 2**64 - 1}
    local = playfield.odds("slots", **settings)
    assert local["options"] == {"odds": 2, "memory": False}
    assert playfield.odds("slots", address=daemon.address, **settings)["digest"] == local["digest"]


def test_solve_gives_exact_values_and_searches():
    exact = playfield.solve("double-dare", ["hold:at=10", "hold:at=28"])
    assert exact["values"]["win_rate"] == pytest.approx(0.405777483, abs=1e-8)
    found = playfield.solve("slots", target={"rtp": 0.9}, vary={"stake": (1, 9)})
    assert abs(found["values"]["rtp"] - 0.9) < 0.1


@pytest.mark.parametrize(
    "result",
    [
        lambda: playfield.odds("slots", sweep={"pulls": [5, 9], "odds": "1..2"}, episodes=50),
        lambda: playfield.arena("transfer", ["c64", "p90"], sweep={"rest": range(2)}, episodes=50),
        lambda: playfield.solve("double-dare", options={"target": 20}),
        lambda: playfield.solve(
            "slots",
            target={"rtp": 1},
            vary={"pulls": (1, 2), "stake": (1, 3)},
            sweep={"odds": "1..2"},
        ),
    ],
)
def test_a_data_frame_has_the_lines_of_the_csv(result):
    result = result()
    command = [playfield.program(), *result["command"].split()[1:], "--csv"]
    lines = list(csv.DictReader(subprocess.check_output(command, text=True).splitlines()))
    frame = result.to_pandas()
    assert list(frame.columns) == list(lines[0])
    for line, record in zip(lines, frame.to_dict("records"), strict=True):
        for name, value in record.items():
            assert value == (line[name] if isinstance(value, str) else json.loads(line[name]))


def test_ray_gives_the_same_digests_though_a_worker_and_a_program_are_killed(tmp_path):
    # Ray asks cloud providers' addresses about its host when it starts. In a network namespace
    # with only loopback, nothing can leave.
    alone = ["unshare", "--net", "--map-root-user"]
    if subprocess.run([*alone, "true"], capture_output=True).returncode:
        pytest.skip("this system gives no network namespaces")
    script = Path(__file__).with_name("on_ray.py")
    network = Path("/proc/self/ns/net").readlink()
    subprocess.run([*alone, sys.executable, script, tmp_path, network], check=True, timeout=280)

    results = json.loads((tmp_path / "results.json").read_text())
    assert (tmp_path / "killed its program").exists()
    assert results["odds"]["digest"] == playfield.odds("transfer", episodes=10**5, seed=3)["digest"]
    alike = playfield.arena("double-dare", ["idle", "hold"], episodes=90)
    assert results["arena"]["digest"] == alike["digest"]
    assert "<svg" in (tmp_path / "report.html").read_text()


def test_the_rows_of_episodes_are_those_of_the_odds():
    pytest.importorskip("pandas")
    settings = {"options": {"pulls": 20}, "episodes": 3000, "seed": 3}
    frame = playfield.episodes("machine", **settings)
    assert (len(frame), frame["seed"].nunique()) == (3000, 3000)
    mean = playfield.odds("machine", **settings)["metrics"]["return"]["mean"]
    assert frame["return"].mean() == pytest.approx(mean)


def test_a_design_that_was_found_has_its_figures_when_read_again(tmp_path):
    path = tmp_path / "tuned.json"
    found = playfield.solve(
        "machine",
        options={"design": "liberty", "pulls": 1},
        target={"rtp": (0.97, 0.001)},
        vary={"pays": ("50%", "200%")},
        output=path,
    )
    again = playfield.solve("machine", options={"file": path, "pulls": 1})
    assert again["values"]["rtp"] == found["values"]["rtp"] == pytest.approx(0.97, abs=0.001)
