"""`python -m playfield.language`: runs the suite's text tasks against an endpoint."""

import argparse
import json
import os
import re
import sys
from pathlib import Path

import playfield
from playfield.language import Endpoint, LanguageModel


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m playfield.language",
        description="Evaluates a chat model on text tasks, and prints the result as JSON. "
        "A key is taken from OPENAI_API_KEY.",
    )
    parser.add_argument(
        "url", help="of an OpenAI-compatible server, as in http://127.0.0.1:8000/v1"
    )
    parser.add_argument("model")
    parser.add_argument("--suite", default="text-1")
    parser.add_argument(
        "--task", action="append", default=[], help="play only this; may be repeated"
    )
    parser.add_argument("--episodes", type=int, help="of each task, in place of its own number")
    parser.add_argument(
        "--plan", type=int, default=8, help="the most actions in a reply (default: 8)"
    )
    parser.add_argument(
        "--history", type=int, default=0, help="earlier exchanges that it sees again"
    )
    parser.add_argument("--parallel", type=int, default=4, help="requests at once (default: 4)")
    parser.add_argument(
        "--settings", type=json.loads, default={}, help='for each request, as in {"max_tokens": 50}'
    )
    parser.add_argument("--transcript", type=Path, help="add each exchange to this file, as JSON")
    parser.add_argument("--report", type=Path, help="also write an HTML page")
    return parser


def main() -> None:
    """Runs the command."""
    args = _parser().parse_args()
    try:
        endpoint = Endpoint(
            args.url, args.model, key=os.environ.get("OPENAI_API_KEY"), **args.settings
        )
        model = LanguageModel(
            endpoint,
            plan=args.plan,
            history=args.history,
            parallel=args.parallel,
            transcript=args.transcript,
        )
        agents = {re.sub("[:=/]", "-", args.model): model}
        result = playfield.suite(
            args.suite,
            agents,
            tasks=args.task,
            episodes=args.episodes,
            threads=1,
            report=args.report,
        )
    except (playfield.PlayfieldError, ValueError, TypeError, OSError) as error:
        sys.exit(f"playfield.language: {error}")
    print(json.dumps(result))
    print(f"{model.replies} replies, of which {model.unreadable} named no action", file=sys.stderr)


main()
