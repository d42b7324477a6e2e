"""playfield-mcp, through the SDK's own client over standard input and output."""

import base64
import contextlib
import os
import re
import subprocess
import sys

import mcp
import pytest
from anyio.from_thread import start_blocking_portal

import playfield
from games import GAMES
from playfield.mcp_server.tools import MAX_MATCHES

MODULE = ["-m", "playfield.mcp_server"]
# The same program with little patience, so that a wait for another player runs out at once.
IMPATIENT = [
    "-c",
    "import playfield.mcp_server.match as m; m.PATIENCE_S = 0.2\n"
    "from playfield.mcp_server import main; main()",
]


class Model:
    """Calls tools as a host does for a model."""

    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def call(self, tool, **arguments):
        return self.portal.call(self.client.call_tool, tool, arguments)

    def __call__(self, tool, **arguments):
        result = self.call(tool, **arguments)
        assert not result.is_error, result.content
        return result.content[0].text

    def error(self, tool, **arguments):
        result = self.call(tool, **arguments)
        assert result.is_error, result.content
        return result.content[0].text


@contextlib.contextmanager
def hosted(*arguments, **environment):
    server = mcp.StdioServerParameters(
        command=sys.executable, args=list(arguments), env={**os.environ, **environment}
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(mcp.Client(server)) as client,
    ):
        yield Model(portal, client)


@pytest.fixture(scope="module")
def model():
    with hosted(*MODULE, PLAYFIELD_TOKEN="meant-for-another-daemon") as started:
        yield started


def test_it_lists_its_tools_and_the_games(model):
    tools = model.portal.call(model.client.list_tools).tools
    reading = {tool.name for tool in tools if tool.annotations.read_only_hint}
    assert reading == {"list_games", "rules", "look", "scores"}
    assert {tool.name for tool in tools} - reading == {"start", "join", "play", "quit"}
    assert all(tool.description for tool in tools)
    assert sorted(line.split()[0] for line in model("list_games").splitlines()) == GAMES


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_explained_played_and_pictured_as_the_daemon_has_it(model, client, game):
    description = client.call("game.describe", game=game)
    rules = model("rules", game=game)
    assert description["description"] in rules
    assert all(f"- {action}: " in rules for action in description["action_help"])
    assert all(f"- {option['name']} (" in rules for option in description["options"])
    assert len(rules) < 6000

    first = description["actions"][0]
    view = client.call("env.create", game=game, seed=5, observe="text")
    assert view["seats"][0]["obs"]["text"].rstrip() in model("start", game=game, seed=5)
    text, picture = model.call("play", actions=f"{first}*3, {first}", picture=True).content
    played = int(re.match(r"Played ([1-4]) of 4", text.text)[1])
    assert played == 4 or "your turn ended" in text.text
    later = client.call("env.run", env=view["env"], actions=[first] * played)
    assert f"for a reward of {later['seats'][0]['reward']}." in text.text
    assert f"step {later['step']}," in text.text
    assert later["seats"][0]["obs"]["text"].rstrip() in text.text
    assert picture.mime_type == "image/png"
    assert base64.b64decode(picture.data).startswith(b"\x89PNG")
    assert picture.data == client.call("env.render", env=view["env"])["data"]
    assert model.call("look").content[1] == picture
    assert "abandoned" in model("quit")


def test_numbered_actions_are_summarised_and_can_be_played(model):
    assert "knob_0 to knob_255, knob_0_fire to knob_255_fire" in model("rules", game="pong")
    model("start", game="pong", seed=1, seat=1, opponent="idle")
    text = model("play", actions=["KNOB_96", "down * 2"])
    assert "You play on the right" in text
    assert "Your bat: rows 4 to 6" in text


def test_a_run_can_show_the_boards_on_its_way(model):
    model("start", game="pong", seed=1)
    text = model("play", actions="up*6", show_every=2)
    assert re.findall(r"After (\d+):", text) == ["2", "4"]
    assert re.findall(r"Your bat: rows (\d+)", text) == ["10", "8", "6"]


def test_a_run_stops_at_a_new_turn_an_illegal_action_a_reward_or_the_end(model):
    model("start", game="double-dare", seed=1)
    text = model("play", actions="pull*100")
    assert "your turn ended" in text
    assert "Legal now: pull\n" in text + "\n"

    model("start", game="transfer", seed=1)
    text = model("play", actions="noop fire noop")
    assert "Played 1 of 3" in text
    assert "fire is not legal now" in text
    assert "Legal now: noop left right" in text

    model("start", game="pong", seed=1, options={"points": 2}, opponent="vic:level=9")
    text = model("play", actions="noop*5000", until_reward=True)
    assert "for a reward of -1. Dropped the rest: a reward came." in text
    text = model("play", actions="noop*5000", until_reward=True)
    assert "for a reward of -1. Dropped the rest: the game ended." in text
    assert "Game over: you lost. Stored as replay" in text
    assert "Game over: you lost" in model("look")
    assert "Call start" in model.error("play", actions="noop")


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("rules", {"game": "ponk"}, "pong"),
        ("start", {"game": "pong", "options": {"point": 3}}, "points"),
        ("start", {"game": "pong", "opponent": "vic:level=12"}, "1 to 9"),
        ("start", {"game": "pong", "opponent": "me"}, "open"),
        ("start", {"game": "slots", "seat": 1}, "Check opponent and seat"),
        ("start", {"game": "slots", "ranked": True}, "player"),
        ("start", {"game": "slots", "rank": True}, "Did you mean ranked?"),
        ("start", {"game": "slots", "ranked": True, "player": "a", "seed": 1}, "seed"),
        ("join", {"invite": "nonsense"}, "invite"),
        ("play", {"actions": "up*2 dwon"}, "Did you mean down? The actions: noop up down fire."),
        ("play", {"actions": "up up*0"}, "count from 1"),
        ("play", {"actions": "up up*"}, "count from 1"),
        ("play", {"actions": "up*5000 up"}, "at most 5000"),
        ("play", {"actions": "up*41", "show_every": 2}, "at least 3"),
        ("play", {"actions": []}, "at least one"),
        ("play", {"actions": "up", "match": 999}, "(pong)"),
        ("scores", {"game": "pong", "board": "best"}, "'ranked' or 'open'"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(model, tool, arguments, words):
    before = model("start", game="pong", seed=1)
    assert words in model.error(tool, **arguments)
    assert model("look") == before
    model("quit")


def test_matches_run_side_by_side_up_to_a_limit(model):
    def number(text):
        return int(re.search(r"Match (\d+)", text)[1])

    first, second = (number(model("start", game="pong")) for _ in range(2))
    assert f"Match {first}, pong, seat 0: step 2," in model("play", actions="up*2", match=first)
    assert f"Match {second}, pong, seat 0: step 0," in model("look", match=second)
    results = [model.call("start", game="slots") for _ in range(MAX_MATCHES)]
    assert "Finish or quit one" in results[-1].content[0].text
    model("play", actions="stop")
    model("start", game="slots")  # in place of the finished one
    assert "step 2," in model("look", match=first)
    for _ in range(MAX_MATCHES):
        model("quit")
    assert "Call start first" in model.error("look")


def test_ranked_scores_are_kept_under_the_given_name(tmp_path):
    db = tmp_path / "scores.db"
    with hosted(*MODULE, "--db", str(db), "--player", "模型 1") as model:
        assert "Nobody" in model("scores", game="slots")
        assert "leave player out" in model.error("start", game="slots", player="another")
        model("start", game="slots", ranked=True)
        ending = model("play", actions="pull*3 stop")
        assert "Entered on the ranked board." in ending
        score = int(re.search(r"score (\d+)", ending)[1])
        assert f'1. "模型 1": best {score}, mean reward {score - 99} ' in model(
            "scores", game="slots"
        )
        assert 'Other tables:\n- board "ranked"' in model("scores", game="slots", board="open")
        model("start", game="pong", ranked=True)  # and leaves
    with playfield.Daemon(db=db) as daemon, playfield.Client(daemon.address) as client:
        (row,) = client.call("score.top", game="slots")["scores"]
        assert (row["player"], row["score"]) == ("模型 1", score)
        assert client.call("replay.list", game="pong")["replays"][0]["abandoned"]


def test_it_meets_other_players_on_a_remote_daemon(tmp_path):
    tokens = tmp_path / "tokens"
    tokens.write_text("model:the-token-of-the-model\nrival:the-token-of-the-rival\n")
    with (
        playfield.Daemon("--token-file", str(tokens)) as daemon,
        playfield.Client(daemon.address, token="the-token-of-the-rival") as rival,
        hosted(
            *IMPATIENT, "--connect", daemon.address, PLAYFIELD_TOKEN="the-token-of-the-model"
        ) as model,
    ):

        def await_board(words):
            while words not in (text := model("look")):
                assert "yet to move" in text

        invite = model("start", game="pong", opponent="open").split()[-1]
        assert "Played 0 of 1" in model("play", actions="up")
        handle = rival.call("env.join", invite=invite)["env"]
        text = model("play", actions="up up")
        assert "Played 1 of 2" in text
        assert "yet to move" in text
        assert "pong" in model("list_games")  # the wait holds up nothing else
        assert rival.call("env.step", env=handle, action="noop")["step"] == 1
        await_board("Your bat: rows 11 to 13")
        model("quit")
        while "replay" not in rival.call("env.step", env=handle, action="fire"):
            pass
        assert rival.call("replay.list")["replays"][0]["players"] == ["model", "rival"]

        view = rival.call("env.create", game="double-dare", seats=["open", "me"])
        assert "double-dare, seat 0" in model("join", invite=view["invites"]["0"])
        assert "Played 1 of 1" in model("play", actions="pull")

        daemon.close()
        assert daemon.address in model.error("list_games")


def test_a_daemon_that_cannot_start_is_one_clear_line(tmp_path):
    run = subprocess.run(
        [sys.executable, *MODULE, "--db", tmp_path / "missing" / "scores.db"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stdout) == (1, "")
    assert re.fullmatch(r"playfield-mcp: .*missing.*\n", run.stderr)


def test_results_are_structured_and_groups_repeat(model):
    started = model.call("start", game="pong", seed=1, repeat=3, max_steps=40).structured_content
    assert (started["step"], started["over"], started["game"]) == (0, False, "pong")
    played = model.call("play", actions="(up (down)*2)*2 noop").structured_content
    assert (played["played"], played["step"]) == (7, 21)
    assert model.call("play", actions="(up down)*20").structured_content["truncated"]
    assert "never closed" in model.error("play", actions="(up down")
    assert all(tool.output_schema for tool in model.portal.call(model.client.list_tools).tools)


def test_play_stops_at_a_lost_life(model):
    lives = model.call("start", game="defender", seed=1, repeat=8).structured_content["lives"]
    after = model.call("play", actions="noop*5000").structured_content
    assert after["lives"] == lives - 1
    assert "life" in after["stopped"]
    assert "Lander" in after["board"]
    model("quit")


def test_two_servers_share_a_database_and_end_in_any_order(tmp_path):
    arguments = [*MODULE, "--db", str(tmp_path / "scores.db")]
    with contextlib.ExitStack() as first:
        first.enter_context(hosted(*arguments))
        with hosted(*arguments) as second:
            first.close()
            second("start", game="transfer", player="Ada", ranked=True)
            second("play", actions="left noop*500")
    with hosted(*arguments) as third:
        assert "Ada" in third("scores", game="transfer")
