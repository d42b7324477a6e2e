"""The daemon's replies as short text for a language model."""

import json
import re

from playfield._encoding import Json
from playfield.mcp_server.match import Match, Run


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _pace(game: Json) -> str:
    rate = game["ticks_per_second"]
    return f"{rate} steps to a second of game time" if rate else "played in turns"


def games(listing: list[Json]) -> str:
    """A line for each game."""
    return "\n".join(
        f"{g['game']} ({'duel' if g['contest'] else 'solo'}, {_pace(g)}): {g['summary']}"
        for g in listing
    )


def _setting(setting: Json) -> str:
    if "choices" in setting:
        values = ", one of " + " ".join(map(str, setting["choices"]))
    elif "asset" in setting:
        values = ", the hash of a file that the daemon has"
    else:
        values = f", {setting['min']} to {setting['max']}" if "min" in setting else ""
    return f"{setting['name']} (default {_quoted(setting['default'])}{values}): {setting['help']}"


def _families(actions: list[str]) -> str:
    """Shortens names that differ only in their numbers to the first and the last."""
    families: dict[str, list[str]] = {}
    for name in actions:
        families.setdefault(re.sub(r"\d+", "#", name), []).append(name)
    return ", ".join(" to ".join(dict.fromkeys((f[0], f[-1]))) for f in families.values())


def rules(game: Json) -> str:
    """All that is needed to set up a game and play it."""
    lines = [f"{game['title']} ({game['game']}), {_pace(game)}", "", game["description"]]
    lines += ["", f"The game is cut off after {game['max_steps']} steps.", "", "Actions:"]
    lines += [f"- {name}: {help_text}" for name, help_text in game["action_help"].items()]
    if further := game["actions"][game["minimal_actions"] :]:
        lines.append(f"- also, at any time: {_families(further)}")
    if game["options"]:
        lines += ["", "Options:", *(f"- {_setting(option)}" for option in game["options"])]
    if game["seats"] > 1 or any(option["name"] == "players" for option in game["options"]):
        lines += ["", f"Policies for the other seat (default {game['default_policy']}):"]
        for policy in game["policies"]:
            lines.append(f"- {policy['name']}: {policy['help']}")
            lines += [f"  - {_setting(parameter)}" for parameter in policy["parameters"]]
    return "\n".join(lines)


def _ending(match: Match) -> str:
    view, total = match.view, match.seat["return"]
    if view["truncated"]:
        said = "Game over: it reached its step limit."
    elif match.description["contest"]:
        said = f"Game over: {'you won' if total > 0 else 'you lost' if total < 0 else 'a draw'}."
    else:
        said = "Game over."
    if view.get("replay"):
        said += f" Stored as replay {view['replay']}, with seed {view['seed']}."
    if "store_error" in view:
        return f"{said} It is not stored yet: {view['store_error']}."
    if view.get("entered"):
        return f"{said} Entered on the {view['board']} board."
    return f"{said} On no board: {view['reason']}." if "reason" in view else said


def progress(run: Run) -> list[str]:
    """Any boards on the way, and how far a run got."""
    outcome = f"Played {run.played} of {run.asked}, for a reward of {run.reward}."
    boards = [f"After {played}:\n{board}\n" for played, board in run.boards]
    return [*boards, f"{outcome} Dropped the rest: {run.stopped}." if run.stopped else outcome]


def position(number: int, match: Match) -> str:
    """The board, between a line of figures and a line on what comes next."""
    view, seat = match.view, match.seat
    if match.over:
        prompt = _ending(match)
    elif not view.get("started", True):
        prompt = f"Pass this invite to the other player, then call look: {' '.join(match.invites)}"
    elif match.waiting:
        prompt = "The other player has yet to move. Call look to wait for that."
    elif len(seat["legal"]) == match.description["minimal_actions"] > 8:
        prompt = "Every action is legal."
    else:
        prompt = f"Legal now: {' '.join(seat['legal'])}"
    return (
        f"Match {number}, {match.description['game']}, seat {seat['seat']}: step {view['step']}, "
        f"score {seat['score']}, total reward {seat['return']}\n"
        f"{match.board}\n{prompt}"
    )


def _table(table: Json) -> str:
    keys = ("board", "options", "seat", "opponent")
    return ", ".join(f"{key} {_quoted(table[key])}" for key in keys if table[key] is not None)


def scores(top: Json, tables: list[Json]) -> str:
    """A high-score table, and how to ask for the game's others. Strangers' names are quoted."""
    lines = [f"{top['game']}, {top['period']}, by {top['by']}: {_table(top)}"]
    for row in top["scores"]:
        lines.append(
            f"{row['rank']}. {_quoted(row['player'])}: best {row['score']}, "
            f"mean reward {row['mean']:g} over {row['episodes']} played"
        )
    if not top["scores"]:
        lines.append("Nobody is on this table yet.")
    if others := [table for table in tables if _table(table) != _table(top)]:
        lines += ["Other tables:", *(f"- {_table(table)}" for table in others)]
    return "\n".join(lines)
