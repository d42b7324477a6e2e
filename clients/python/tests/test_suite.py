"""The suites from Python, their aggregates beside rliable's, and language models on them."""

import http.server
import json
import subprocess
import sys
import threading

import numpy as np
import pytest
import scipy.stats

import playfield
from playfield.language import Endpoint, EndpointError, LanguageModel

TASKS = ["duel-p90", "ladder", "pong", "breakout"]


@pytest.fixture(scope="module")
def compared():
    """A result, and each agent's scores by run and task."""
    runs = [
        ("late", "stepwise", "track", "track"),
        ("p90", "greedy", "vic:level=9", "tap"),
        ("c64", "greedy:reach=2", "vic:level=5", "random"),
        ("p90:rest=4", "stepwise:stride=2", "vic:level=7", "track"),
        ("random", "stepwise:duel=p90", "idle", "idle"),
    ]
    runs = [dict(zip(TASKS, run, strict=True)) for run in runs]
    result = playfield.suite("vector-1", {"a": runs, "b": runs[1:4]}, tasks=TASKS, episodes=10)
    return result, {
        agent["agent"]: np.array(
            [[run["score"] for run in agent["tasks"][task]["runs"]] for task in TASKS]
        ).T
        for agent in result["agents"]
    }


def test_the_interquartile_mean_is_scipys(compared):
    result, scores = compared
    for agent in result["agents"]:
        wanted = scipy.stats.trim_mean(scores[agent["agent"]], 0.25, axis=None)
        assert agent["iqm"]["mean"] == pytest.approx(wanted)


@pytest.mark.filterwarnings("ignore")
def test_the_aggregates_and_their_intervals_are_rliables(compared):
    library = pytest.importorskip("rliable.library", reason="rliable is not installed")
    from rliable import metrics

    result, scores = compared
    names = ("iqm", "mean", "median", "optimality_gap")

    def estimates(size):
        return library.get_interval_estimates(
            scores,
            lambda each: np.array([getattr(metrics, f"aggregate_{name}")(each) for name in names]),
            reps=10_000,
            confidence_interval_size=size,
        )

    # With few runs the resampled values are few too, so an end may jump from one to the next.
    (points, inner), (_, outer) = estimates(0.93), estimates(0.97)
    for agent in result["agents"]:
        key = agent["agent"]
        for i, name in enumerate(names):
            assert agent[name]["mean"] == pytest.approx(points[key][i])
            assert outer[key][0, i] - 1e-9 <= agent[name]["low"] <= inner[key][0, i] + 1e-9
            assert inner[key][1, i] - 1e-9 <= agent[name]["high"] <= outer[key][1, i] + 1e-9
    improvement = metrics.probability_of_improvement(scores["a"], scores["b"])
    assert result["pairs"][0]["improvement"]["mean"] == pytest.approx(improvement)


def test_a_function_sees_the_view_that_the_task_trains_on():
    shapes = set()

    def idle(obs, mask):
        shapes.add(obs.shape[1:])
        return np.zeros(len(obs), int)

    agents = {"mine": idle, "idle": "idle"}
    mine, built_in = playfield.suite("pixels-1", agents, tasks=["breakout"], episodes=2)["agents"]
    assert mine["iqm"] == built_in["iqm"]
    with playfield.suite_tasks("pixels-1")["breakout"].make() as env:
        assert shapes == {env.observation_space.shape}


@pytest.fixture
def endpoint():
    """A chat server on loopback, which gives its `answers` and then always rolls."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.requests.append((self.path, self.headers["Authorization"], body))
            usual = 200, {"choices": [{"message": {"content": "Hmm.\n(left right)*2"}}]}
            status, answer = server.answers.pop(0) if server.answers else usual
            self.send_response(status)
            self.send_header("Retry-After", "0")
            self.send_header("Location", server.url + "/elsewhere")
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.answers = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_an_endpoint_plays_a_text_task_and_leaves_a_transcript(endpoint, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "k")
    endpoint.answers.append((429, {}))
    command = [sys.executable, "-m", "playfield.language", endpoint.url, "org/tiny"]
    flags = ["--task", "breakout", "--episodes", "2", "--transcript", tmp_path / "t.jsonl"]
    done = subprocess.run([*command, *flags], capture_output=True, text=True, check=True)
    (agent,) = json.loads(done.stdout)["agents"]
    assert len(agent["tasks"]["breakout"]["runs"][0]["returns"]) == 2
    lines = [json.loads(line) for line in (tmp_path / "t.jsonl").read_text().splitlines()]
    assert len(lines) == len(endpoint.requests) - 1
    assert {line["episode"] for line in lines if "system" in line} == {0, 1}
    assert lines[0]["actions"] == ["left", "right", "left", "right"]
    path, key, body = endpoint.requests[0]
    assert (path, key, body["model"]) == ("/v1/chat/completions", "Bearer k", "org/tiny")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [((401, "no key"), "401.*no key"), ((200, {}), "no chat completion"), ((307, {}), "307")],
)
def test_an_endpoint_that_fails_ends_the_run_with_the_cause(endpoint, answer, cause):
    endpoint.answers.append(answer)
    model = LanguageModel(Endpoint(endpoint.url, "tiny"))
    with pytest.raises(EndpointError, match=cause):
        playfield.suite("text-1", {"tiny": model}, tasks=["pong"], episodes=1)
    assert len(endpoint.requests) == 1


def test_a_callable_that_names_no_action_is_idle_and_is_told():
    chats = []
    model = LanguageModel(lambda chat: chats.append(chat) or "I cannot say.", history=1)
    agents = {"mute": model, "idle": "idle"}
    mute, idle = playfield.suite("text-1", agents, tasks=["pong"], episodes=1)["agents"]
    assert mute["iqm"] == idle["iqm"]
    assert model.unreadable == model.replies == len(chats)
    assert [message["role"] for message in chats[5]] == ["system", "user", "assistant", "user"]
    assert "named no action" in chats[5][-1]["content"]


@pytest.mark.slow
@pytest.mark.timeout(1200)
def test_a_real_language_model_completes_a_text_task(tmp_path):
    transformers = pytest.importorskip("transformers")
    chat = transformers.pipeline(
        "text-generation", "HuggingFaceTB/SmolLM2-135M-Instruct", dtype="float32"
    )

    def reply(messages):
        answer = chat(messages, max_new_tokens=12, do_sample=False)
        return answer[0]["generated_text"][-1]["content"]

    model = LanguageModel(reply, transcript=tmp_path / "t.jsonl")
    result = playfield.suite("text-1", {"smol": model}, tasks=["take-it"], episodes=3)
    (run,) = result["agents"][0]["tasks"]["take-it"]["runs"]
    assert [abs(each) for each in run["returns"]] == [1, 1, 1]
    assert len((tmp_path / "t.jsonl").read_text().splitlines()) == model.replies > model.unreadable
