"""The tools. Their docstrings and the descriptions of their parameters are what a model reads."""

import functools
import inspect
import itertools
import threading
import time
from collections.abc import Callable
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, ImageContent, TextContent, ToolAnnotations
from pydantic import BaseModel, Field

from playfield._encoding import Json
from playfield._plans import nearest, parse_actions
from playfield.client import Client
from playfield.errors import InvalidError, LimitError, NotFoundError, PlayfieldError
from playfield.mcp_server import results, wording
from playfield.mcp_server.match import PATIENCE_S, Match, Run

MAX_MATCHES = 32  # beyond these, the oldest finished one is forgotten
MAX_TABLES = 20
TURN_MS = 300_000  # for a move in a game that the model hosts, since models think slowly
IDLE_MS = 600_000  # to come back in, after a lost connection

INSTRUCTIONS = """\
Play classic 8- and 16-bit games. Call list_games, read a game's rules, start it, and call play \
until it is over. Each action lasts one step, and against the computer a game only moves when you \
play, so even in an arcade game you can take your time. Plan several steps a call."""

Shown = Annotated[CallToolResult, results.Position]
Game = Annotated[str, Field(description="A game's id, from list_games.")]
Options = Annotated[dict[str, Any] | None, Field(description="The game's options; see rules.")]
Number = Annotated[int | None, Field(description="Which match; by default, the last one used.")]
Picture = Annotated[bool, Field(description="Also show the screen as a picture.")]
Player = Annotated[str | None, Field(description="The name to store the game and its score under.")]


class Tools:
    """The matches of one host. `player`, if given, is the only name that it may play under."""

    def __init__(self, connect: Callable[[], Client], player: str | None = None) -> None:
        self._connect = connect
        self._client = connect()
        self._player = player
        self._matches: dict[int, Match] = {}  # the last one used comes last
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()
        self.version: str = self._client.call("server.info")["version"]

    def list_games(self) -> Annotated[CallToolResult, results.Games]:
        """Lists the games."""
        games = self._client.call("game.list")["games"]
        return _result(wording.games(games), results.Games(games=games))

    def rules(self, game: Game) -> Annotated[CallToolResult, results.Rules]:
        """Gives a game's rules, actions, options and opponents. Read this before you play."""
        description = self._client.call("game.describe", game=game)
        return _result(wording.rules(description), results.rules(description))

    def start(
        self,
        game: Game,
        options: Options = None,
        opponent: Annotated[
            str | None,
            Field(
                description='A policy from rules, as "name" or "name:key=value,key=value"; '
                'or "open", to get an invite for another player on the same daemon.'
            ),
        ] = None,
        seat: Annotated[int, Field(ge=0, le=1, description="Yours, in a game for two.")] = 0,
        seed: Annotated[
            int | str | None, Field(description="Decides all luck. Not for ranked games.")
        ] = None,
        ranked: Annotated[
            bool,
            Field(description="Play for the ranked board. Quitting counts as the worst result."),
        ] = False,
        player: Player = None,
        picture: Picture = False,
        repeat: Annotated[
            int, Field(ge=1, description="The steps that each action is held for.")
        ] = 1,
        max_steps: Annotated[
            int | None, Field(ge=1, description="Cut the game off after so many steps.")
        ] = None,
    ) -> Shown:
        """Starts a match, and shows its board."""
        if opponent == "me":
            raise ValueError('To play both seats, start with opponent "open", and join the invite.')
        params: Json = {"game": game, "options": options, "seed": seed, "ranked": ranked}
        params |= {"repeat": repeat, "max_steps": max_steps}
        if seat or opponent:
            params["seats"] = [opponent, "me"] if seat else ["me", opponent]
        if opponent == "open":
            params["turn_ms"] = TURN_MS
        try:
            return self._open("env.create", player, picture, idle_ms=IDLE_MS, **params)
        except InvalidError as error:
            if error.field != "seats":
                raise
            raise ValueError(
                f"Check opponent and seat, which need a game for two: {error}"
            ) from None

    def join(
        self,
        invite: Annotated[str, Field(description="From the player who started the game.")],
        player: Player = None,
        picture: Picture = False,
    ) -> Shown:
        """Takes the open seat in another player's game. A seat that is too slow loses its move."""
        return self._open("env.join", player, picture, invite=invite.strip())

    def play(
        self,
        actions: Annotated[
            str | list[str],
            Field(
                description='Actions in order; *N repeats one or a group: "up*3 (fire noop)*20".'
            ),
        ],
        until_reward: Annotated[
            bool, Field(description="Stop as soon as a step gains or loses anything.")
        ] = False,
        show_every: Annotated[
            int, Field(ge=0, description="Also show the board after every so many actions.")
        ] = 0,
        picture: Picture = False,
        match: Number = None,
        until_death: Annotated[bool, Field(description="Stop as soon as you lose a life.")] = True,
    ) -> Shown:
        """Plays actions, one to a step, and shows the board after the last.

        It stops early if the game or your turn ends, if you lose a life, or if
        the next action is not legal.
        """
        number, found = self._find(match)
        text = actions if isinstance(actions, str) else " ".join(actions)
        with found.lock:
            run = found.play(
                parse_actions(text, found.description), until_reward, until_death, show_every
            )
            return _show(number, found, picture, run)

    def look(self, picture: Picture = True, match: Number = None) -> Shown:
        """Shows the board and the screen. If another player is to move, waits a while for that."""
        number, found = self._find(match)
        with found.lock:
            found.catch_up(time.monotonic() + PATIENCE_S)
            return _show(number, found, picture)

    def quit(self, match: Number = None) -> Annotated[CallToolResult, results.Closed]:
        """Gives up a match. One that is over needs no quitting."""
        number, found = self._find(match)
        with self._lock:
            self._matches.pop(number, None)
        found.close()
        said = f"Match {number} is {'closed' if found.over else 'abandoned'}."
        return _result(said, results.Closed(match=number, abandoned=not found.over))

    def scores(
        self,
        game: Game,
        options: Options = None,
        opponent: str | None = None,
        seat: int | None = None,
        board: Literal["ranked", "open"] = "ranked",
        period: Literal["all_time", "today"] = "all_time",
        by: Annotated[
            Literal["best", "mean"],
            Field(description="The best score, or the mean reward over 30 or more ranked games."),
        ] = "best",
        limit: int = 10,
    ) -> Annotated[CallToolResult, results.Scores]:
        """Shows a high-score table. Each set of options, opponent and seat has its own.

        Unranked games that were played under a name are on the open board.
        """
        table = {"game": game, "options": options, "opponent": opponent, "seat": seat}
        top = self._client.call(
            "score.top", **table, board=board, period=period, by=by, limit=limit
        )
        tables = self._client.call("score.tables", game=game, limit=MAX_TABLES)["tables"]
        return _result(
            wording.scores(top, tables), results.Scores(scores=top["scores"], tables=tables)
        )

    def close(self) -> None:
        """Gives up every match."""
        while self._matches:
            self._matches.popitem()[1].close()
        self._client.close()

    def _open(self, method: str, player: str | None, picture: bool, **params: Any) -> Shown:
        if self._player and player not in (None, self._player):
            raise ValueError(f"Games here are played as {self._player!r}; leave player out.")
        self._make_room()
        client = self._connect()
        view = client.call(method, player=self._player or player, observe="text", **params)
        game = view.get("game") or params["game"]
        description = client.call("game.describe", game=game, rules=view.get("rules"))
        match = Match(client, description, view, view.get("repeat") or params.get("repeat", 1))
        with match.lock:
            with self._lock:
                number = next(self._numbers)
                self._matches[number] = match
            return _show(number, match, picture)

    def _make_room(self) -> None:
        with self._lock:
            if len(self._matches) < MAX_MATCHES:
                return
            finished = next((n for n, match in self._matches.items() if match.over), None)
            if finished is None:
                raise LimitError(f"{MAX_MATCHES} matches are unfinished. Finish or quit one first.")
            forgotten = self._matches.pop(finished)
        forgotten.close()

    def _find(self, number: int | None) -> tuple[int, Match]:
        with self._lock:
            if not self._matches:
                raise NotFoundError("There is no match. Call start first.")
            number = next(reversed(self._matches)) if number is None else number
            if number not in self._matches:
                known = (f"{n} ({match.description['game']})" for n, match in self._matches.items())
                raise NotFoundError(f"There is no match {number}, only {', '.join(known)}.")
            match = self._matches[number] = self._matches.pop(number)
            return number, match


def _result(text: str, data: BaseModel, png: str | None = None) -> CallToolResult:
    pictures = [ImageContent(data=png, mime_type="image/png")] if png else []
    return CallToolResult(
        content=[TextContent(text=text), *pictures], structured_content=data.model_dump()
    )


def _show(number: int, match: Match, picture: bool, run: Run | None = None) -> CallToolResult:
    text = "\n".join([*(wording.progress(run) if run else ()), wording.position(number, match)])
    return _result(text, results.position(number, match, run), match.picture() if picture else None)


def _explained(tool: Callable[..., Any]) -> Callable[..., Any]:
    """The SDK keeps the message of any exception but a ToolError from the model."""

    @functools.wraps(tool)
    def call(**arguments: Any) -> Any:
        try:
            return tool(**arguments)
        except (PlayfieldError, ValueError) as error:
            raise ToolError(str(error)) from error

    return call


class _StrictServer(MCPServer):
    """The SDK ignores an unknown argument, so a misspelt `ranked` would quietly play unranked."""

    async def call_tool(self, name: str, arguments: Json, *rest: Any, **keywords: Any) -> Any:
        for tool in await self.list_tools():
            known = list(tool.input_schema["properties"])
            if tool.name == name and (unknown := [key for key in arguments if key not in known]):
                raise ToolError(
                    f"{name} has no argument {unknown[0]!r}.{nearest(unknown[0], known)} "
                    f"It takes: {', '.join(known) or 'nothing'}."
                )
        return await super().call_tool(name, arguments, *rest, **keywords)


def server_of(tools: Tools) -> MCPServer:
    """An MCP server that offers these tools."""
    server = _StrictServer(
        "playfield", instructions=INSTRUCTIONS, version=tools.version, log_level="WARNING"
    )
    reading: list[Callable[..., Any]] = [tools.list_games, tools.rules, tools.look, tools.scores]
    playing: list[Callable[..., Any]] = [tools.start, tools.join, tools.play, tools.quit]
    for tool in reading + playing:
        server.add_tool(
            _explained(tool),
            description=inspect.getdoc(tool),
            annotations=ToolAnnotations(read_only_hint=tool in reading),
        )
    return server
