"""The standard suites: their tasks for training, and the evaluation of agents on them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from playfield.env import Env
from playfield.research._agent import Policy
from playfield.research._command import Command
from playfield.research.result import Result
from playfield.vector import VectorEnv

Run = Policy | Mapping[str, Policy]  # one policy for every task, or one for each by name
Agents = Mapping[str, Run | Sequence[Run]]


@dataclass(frozen=True)
class Task:
    """A task's protocol. Train on seeds below `training_seeds_below`: no test seed is that low."""

    name: str
    game: str
    keywords: Mapping[str, Any]  # that make an environment play as the task does
    episodes: int
    test_seed: int
    training_seeds_below: int
    trivial: Mapping[str, Any]  # the `policy` and `return` that score 0
    built_in: Mapping[str, Any]  # and 1

    def make(self, **more: Any) -> Env:
        """An environment to train in."""
        return Env(self.game, **self.keywords, **more)

    def make_vec(self, num_envs: int, **more: Any) -> VectorEnv:
        """A vector of them."""
        return VectorEnv(self.game, num_envs, **self.keywords, **more)


def suite_tasks(name: str) -> dict[str, Task]:
    """The tasks of a suite, such as "vector-1", by name."""
    shared = ("rules", "options", "opponent", "repeat", "sticky", "max_steps")
    return {
        each["task"]: Task(
            each["task"],
            each["game"],
            {"obs_type": each["observe"]} | {key: each[key] for key in shared},
            each["episodes"],
            int(each["test_seed"]),
            int(each["training_seeds_below"]),
            each["trivial"],
            each["built_in"],
        )
        for each in Command("suite", name, (), {}).run()["tasks"]
    }


def suite(
    name: str,
    agents: Agents,
    *,
    tasks: Sequence[str] = (),
    episodes: int | None = None,
    results: Sequence[str | os.PathLike[str]] = (),
    threads: int | None = None,
    report: str | os.PathLike[str] | None = None,
    report_csv: str | os.PathLike[str] | None = None,
) -> Result:
    """Evaluates agents by name. Each is a run, or a list of runs that were trained alike.

    `results` are files of earlier results to compare with. `tasks` and `episodes` give a smaller
    trial, which is marked as not `standard`.
    """
    if not isinstance(agents, Mapping) or isinstance(tasks, str):
        raise TypeError('agents are given by name and tasks as a list: {"mine": policy}, ["pong"]')
    flags = {"task": list(tasks), "episodes": episodes, "result": list(results), "threads": threads}
    command = Command("suite", name, (), flags | {"report": report, "report_csv": report_csv})
    for agent, runs in agents.items():
        if set(agent) & set(":=/"):
            raise ValueError(f"an agent's name has no ':', '=' or '/', unlike {agent!r}")
        for run in runs if isinstance(runs, list | tuple) else [runs]:
            parts: dict[str, Any] = (
                {f"/{task}": run[task] for task in run} if isinstance(run, Mapping) else {"": run}
            )
            for where, policy in parts.items():
                command.flags["policy"].append(f"{agent}{where}={command.enter(agent, policy)}")
    return command.run(observe=None)
