"""Runs of actions in words, as a language model writes them: "up*2 (fire noop)*20"."""

import difflib
import re
from collections.abc import Sequence

from playfield._encoding import Json

MAX_ACTIONS = 5000


def nearest(word: str, known: Sequence[str]) -> str:
    """A suggestion to put after the complaint about a misspelt word, or nothing."""
    return "".join(f" Did you mean {w}?" for w in difflib.get_close_matches(word, known, 1))


def _check_name(name: str, description: Json) -> str:
    known = description["actions"]
    if name not in known:
        raise ValueError(
            f"{name!r} is not an action of {description['game']}, so nothing was played."
            f"{nearest(name, known)} The actions: "
            f"{' '.join(known[: description['minimal_actions']])}. Repeat one as {known[0]}*3."
        )
    return name


def parse_actions(text: str, description: Json) -> list[str]:
    """Spells out "up*2 fire" as ["up", "up", "fire"], and checks every name."""
    known = description["actions"]
    groups: list[list[str]] = [[]]  # those that are open
    for word in re.findall(r"\(|\)?[^\s,()]+|\)", re.sub(r"\s*\*\s*", "*", text.lower())):
        name, star, count = word.partition("*")
        if name == "(":
            groups.append([])
            continue
        if name == ")" and len(groups) == 1:
            raise ValueError("A ) has no ( before it. Nothing was played.")
        part = groups.pop() if name == ")" else [_check_name(name, description)]
        if star and not re.fullmatch(r"[1-9][0-9]{0,8}", count):
            raise ValueError(f"{word!r} needs a count from 1, as in {name}*3. Nothing was played.")
        if sum(map(len, groups)) + len(part) * int(count or 1) > MAX_ACTIONS:
            raise ValueError(f"One call plays at most {MAX_ACTIONS} actions. Nothing was played.")
        groups[-1] += part * int(count or 1)
    if len(groups) > 1:
        raise ValueError("A ( is never closed. Nothing was played.")
    if not groups[0]:
        raise ValueError(f'Name at least one action, as in "{known[0]}*2 {known[1]}".')
    return groups[0]
