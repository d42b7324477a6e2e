"""Spreads a run's shards over a Ray cluster, and merges them."""

import json
import tempfile
import time
from pathlib import Path

from playfield.errors import ProgramError
from playfield.research._command import Command, run_program
from playfield.research.result import Result

_SHARDS_A_PROCESSOR = 4  # so that slow nodes and lost workers cost little
_MOST_SHARDS = 4000
_RETRIES = 5


def _play_shard(command: Command, index: int, count: int, threads: int) -> Result:
    return command.run(shard=f"{index}/{count}", threads=threads, report=None, report_csv=None)


def run(command: Command, shards: int | None) -> Result:
    """Ray plays a shard again if its worker or program is lost, with the same result."""
    try:
        import ray
    except ImportError as error:
        raise ImportError("backend='ray' needs Ray: pip install 'playfield[ray]'") from error
    for name in ("address", "precision"):
        if name in command.flags:
            raise ValueError(f"backend='ray' cannot go with {name}")
    if "episodes" not in command.flags:
        raise ValueError("backend='ray' needs the number of episodes")
    if not ray.is_initialized():
        ray.init(address="auto")  # an existing cluster, or a clear error

    started = time.monotonic()
    threads = command.flags.get("threads", 1)
    if shards is None:
        processors = int(ray.cluster_resources().get("CPU", 1))
        wanted = max(processors // threads, 1) * _SHARDS_A_PROCESSOR
        shards = max(min(wanted, _MOST_SHARDS, int(command.flags["episodes"])), 1)
    if shards < 1:
        raise ValueError(f"shards must be at least 1, not {shards}")
    task = ray.remote(_play_shard).options(
        num_cpus=threads, max_retries=_RETRIES, retry_exceptions=[ProgramError]
    )
    shared = ray.put(command)
    pending = [task.remote(shared, index + 1, shards, threads) for index in range(shards)]
    try:
        parts = ray.get(pending)
    except BaseException:
        for reference in pending:
            ray.cancel(reference, force=True)
        raise
    result = _merge(parts, command.flags)
    result["elapsed_s"] = time.monotonic() - started
    return result


def _merge(parts: list[Result], wanted: dict[str, object]) -> Result:
    with tempfile.TemporaryDirectory(prefix="playfield-") as folder:
        paths = [Path(folder, f"shard-{index + 1}.json") for index in range(len(parts))]
        for path, part in zip(paths, parts, strict=True):
            path.write_text(json.dumps(part))
        flags = [
            f"--{x.replace('_', '-')}={wanted[x]}" for x in ("report", "report_csv") if x in wanted
        ]
        return run_program(["merge", *flags, *map(str, paths)], {})
