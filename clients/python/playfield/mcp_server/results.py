"""What the tools give a program, beside their text."""

from typing import Any

from pydantic import BaseModel, Field

from playfield.mcp_server.match import Match, Run


class Games(BaseModel):
    """As `game.list` gives them."""

    games: list[dict[str, Any]]


class Rules(BaseModel):
    """A game's settings and moves. The text has their meanings."""

    game: str
    seats: int
    max_steps: int
    actions: list[str] = Field(description="The minimal set.")
    options: dict[str, Any] = Field(description="Each one's default.")
    policies: list[str]


class Position(BaseModel):
    """A match as it stands."""

    match: int
    game: str
    seat: int
    step: int
    score: int
    total_reward: int
    lives: int | None
    over: bool
    truncated: bool = Field(description="It reached its step limit.")
    waiting: bool = Field(description="For another player to join or move.")
    legal: list[str]
    board: str
    invites: list[str]
    replay: int | None = Field(description="Its id, once the game is stored.")
    played: int | None = Field(description="How many of the actions were played.")
    reward: int | None = Field(description="For those.")
    stopped: str | None = Field(description="Why the rest were dropped.")


class Closed(BaseModel):
    """A match that was given up."""

    match: int
    abandoned: bool


class Scores(BaseModel):
    """As `score.top` and `score.tables` give them."""

    scores: list[dict[str, Any]]
    tables: list[dict[str, Any]]


def rules(game: dict[str, Any]) -> Rules:
    """From a game's description."""
    return Rules(
        **{key: game[key] for key in ("game", "seats", "max_steps")},
        actions=game["actions"][: game["minimal_actions"]],
        options={each["name"]: each["default"] for each in game["options"]},
        policies=[each["name"] for each in game["policies"]],
    )


def position(number: int, match: Match, run: Run | None) -> Position:
    """After a run of actions, if there was one."""
    view, seat = match.view, match.seat
    return Position(
        **{key: seat[key] for key in ("seat", "score", "legal")},
        match=number,
        game=match.description["game"],
        step=view["step"],
        total_reward=seat["return"],
        lives=seat.get("lives"),
        over=match.over,
        truncated=view["truncated"],
        waiting=match.waiting,
        board=match.board,
        invites=[] if view.get("started", True) else match.invites,
        replay=view.get("replay"),
        played=run.played if run else None,
        reward=run.reward if run else None,
        stopped=run.stopped or None if run else None,
    )
