#!/usr/bin/env python3
"""Checks that a build still offers all that was released.

    promises.py BUILD [SUBJECT...]             compare the build with the records in released/
    promises.py BUILD --record SUBJECT...      add the build's new facts to those records

A record is a list of facts, one `name = JSON` a line. A build may have more facts, but none that is
recorded may change or go. Only the layouts of a soname that is not yet released are written anew.
"""

import argparse
import json
import sys
import tempfile
import traceback
from pathlib import Path

import daemon_facts
import library_facts
import program_facts
from build_under_test import RELEASED, BrokenError, Build

RELEASED_SONAMES = ["0"]
MAX_SHOWN = 40

SUBJECTS = {
    "commands": program_facts.commands,
    "daemon": daemon_facts.everything,
    "headers": library_facts.headers,
    "layouts": library_facts.layouts,
    "behaviour": library_facts.behaviour,
    "views": library_facts.views,
}

# A fact whose name ends in one of these may change in the direction that breaks no caller.
RIGHTS = ["anyone", "player", "admin"]
LOOSER = {
    " at least": lambda then, now: now <= then,
    " at most": lambda then, now: now >= then,
    " accepts": lambda then, now: now is None or (then is not None and set(now) >= set(then)),
    " requires": lambda then, now: set(now) <= set(then),
    " is open to": lambda then, now: RIGHTS.index(now) <= RIGHTS.index(then),
    ".default": lambda then, now: then in now.split(" or "),  # each option has its own type
    " begins with": lambda then, now: now[: len(then)] == then,
}


def read(path):
    lines = path.read_text().splitlines() if path.exists() else []
    return {name: json.loads(value) for name, value in (line.split(" = ", 1) for line in lines)}


def write(path, facts):
    path.write_text("".join(f"{name} = {json.dumps(value)}\n" for name, value in facts.items()))


def differences(recorded, facts):
    for name, then in recorded.items():
        keeps = next((rule for end, rule in LOOSER.items() if name.endswith(end)), None)
        if name not in facts:
            yield f"{name}: is gone, and was {json.dumps(then)}"
        elif facts[name] != then and not (keeps and keeps(then, facts[name])):
            yield f"{name}: was {json.dumps(then)}, and is now {json.dumps(facts[name])}"


def record_of(subject, build):
    name = f"layouts/{build.soname}" if subject == "layouts" else subject
    return RELEASED / f"{name}.txt"


def check(subject, build):
    path = record_of(subject, build)
    found = list(differences(read(path), SUBJECTS[subject](build)))
    if not path.exists():
        found.append(f"there is no record {path}")
    if found and subject == "layouts":
        found.insert(
            0,
            f"Soname {build.soname} is released: raise it, or restore the layouts."
            if build.soname in RELEASED_SONAMES
            else f"Soname {build.soname} is not released. If this is meant, run: "
            f"{sys.argv[0]} {build.folder} --record layouts",
        )
    return found


def record(subject, build):
    path, facts = record_of(subject, build), SUBJECTS[subject](build)
    kept = {} if subject == "layouts" and build.soname not in RELEASED_SONAMES else read(path)
    found = list(differences(kept, facts))
    if not found:
        write(path, kept | facts)
    return found


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--record", action="store_true")
    parser.add_argument("subjects", nargs="*", metavar="SUBJECT")
    args = parser.parse_intermixed_args()
    if not set(args.subjects) <= set(SUBJECTS) or (args.record and not args.subjects):
        parser.error(f"name some of: {', '.join(SUBJECTS)}")
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        build = Build(args.build.resolve(), Path(scratch))
        for subject in args.subjects or SUBJECTS:
            print(f"[ RUN      ] {subject}", flush=True)  # cmocka's form, which ./run test counts
            try:
                found = (record if args.record else check)(subject, build)
            except BrokenError as error:
                found = [str(error)]
            except Exception:  # such as a field that a reply has lost
                found = [traceback.format_exc()]
            for line in found[:MAX_SHOWN]:
                print(f"  {line}")
            if len(found) > MAX_SHOWN:
                print(f"  and {len(found) - MAX_SHOWN} more")
            print(f"[  FAILED  ] {subject}" if found else f"[       OK ] {subject}", flush=True)
            failed |= bool(found)
    return failed


if __name__ == "__main__":
    sys.exit(main())
