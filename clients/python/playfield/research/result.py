"""A result: the document that `--json` prints, which also converts to a table."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas

_ABOUT_THE_SAMPLE = ("episodes", "truncated", "seed", "digest", "partial")


class Result(dict[str, Any]):
    """A dictionary, as in `result["metrics"]["win_rate"]["mean"]`."""

    def to_records(self) -> list[dict[str, Any]]:
        """The lines of `--csv`: one for each swept row, arena policy, machine found or run."""
        if self["kind"] == "suite":
            return [
                {"agent": agent["agent"], "task": task, "run": number}
                | {key: run[key] for key in ("policy", "return", "score")}
                for agent in self["agents"]
                for task, played in agent["tasks"].items()
                for number, run in enumerate(played["runs"])
            ]
        return [
            _record(row | machine, standing)
            for row in self.get("rows", [self])
            for machine in row.get("nearest") or [{}]
            for standing in row.get("standings", [None])
        ]

    def to_pandas(self) -> "pandas.DataFrame":
        """Those lines as a data frame."""
        import pandas

        return pandas.DataFrame(self.to_records())


def _record(row: dict[str, Any], standing: dict[str, Any] | None) -> dict[str, Any]:
    figures = standing or {"policies": " v ".join(row["policies"])}
    figures = figures | {key: row[key] for key in ("method", "score") if key in row}
    figures = figures | row.get("metrics", {}) | row.get("values", {})
    record = {"game": row["game"]}
    for kind in ("swept", "varied"):
        for key, value in row.get(kind, {}).items():
            # `pulls` is both an option of slots and one of its figures.
            taken = key in figures or key in row.get("unmeasured", ())
            record[f"{kind}_{key}" if taken else key] = value
    for name, figure in figures.items():
        parts = figure if isinstance(figure, dict) else {"mean": figure}
        record |= {name if part == "mean" else f"{name}_{part}": parts[part] for part in parts}
    if "episodes" in row:
        record |= {key: row[key] for key in _ABOUT_THE_SAMPLE}
    return record
