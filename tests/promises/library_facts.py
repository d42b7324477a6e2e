"""What a C program gets from the installed headers and library."""

import base64
import json
import re
from dataclasses import dataclass, field

from build_under_test import HERE, RELEASED, BrokenError, run

# The settings of PLAYFIELD_SIMD. Without one, the quickest code is used.
SIMD_LEVELS = ["off", "avx2", "avx512", None]


@dataclass
class Entry:
    """One entry of an object file's debugging information."""

    tag: str
    attributes: dict = field(default_factory=dict)
    children: list = field(default_factory=list)


def debugging_entries(file):
    entries, path = {}, []
    for line in run("readelf", "--debug-dump=info", file).splitlines():
        if start := re.match(r" <(\d+)><(\w+)>: .*\(DW_TAG_(\w+)\)", line):
            entries[f"<0x{start[2]}>"] = entry = Entry(start[3])
            path[int(start[1]) :] = [entry]
            if len(path) > 1:
                path[-2].children.append(entry)
        elif attribute := re.match(r" +<\w+> +DW_AT_(\w+) *:.* (\S+)$", line.rstrip()):
            path[-1].attributes[attribute[1]] = attribute[2]
    return entries


def structs(build):
    """The members' names of each struct that an installed header defines."""
    source = build.scratch / "all_headers.c"
    paths = sorted(path.relative_to(build.headers) for path in build.headers.rglob("*.h"))
    includes = "".join(f'#include "{path}"\n' for path in paths)
    source.write_text(includes)
    entries = debugging_entries(
        build.compile(source, "-c", "-g", "-fno-eliminate-unused-debug-types")
    )
    found = {}
    for entry in entries.values():
        name, target = entry.attributes.get("name", ""), entries.get(entry.attributes.get("type"))
        if entry.tag == "typedef" and name.startswith("pf_") and "byte_size" in target.attributes:
            members = [each.attributes for each in target.children if each.tag == "member"]
            if members:
                found[name] = (target.attributes["byte_size"], members)
    return entries, dict(sorted(found.items()))


def size_of(entries, entry):
    if "byte_size" in entry.attributes:
        return int(entry.attributes["byte_size"], 0)
    size = size_of(entries, entries[entry.attributes["type"]])
    for dimension in entry.children:
        bounds = dimension.attributes
        size *= int(bounds.get("count", "0"), 0) or int(bounds.get("upper_bound", "-1"), 0) + 1
    return size


def layouts(build):
    entries, found = structs(build)
    facts = {}
    for name, (size, members) in found.items():
        facts[f"{name} bytes"] = int(size, 0)
        facts[f"{name} members"] = len(members)
        for member in members:
            at = int(member.get("data_member_location", "0"), 0)
            size = size_of(entries, entries[member["type"]])
            facts[f"{name}.{member.get('name', at)} offset and bytes"] = [at, size]
    return facts


def headers(build):
    """declared.c holds the names and types. The record holds the order that initializers need."""
    source = HERE / "declared.c"
    for header in re.findall(r"^#ifdef \w+ +// (\S+)$", source.read_text(), re.M):
        chosen = [f'-DHEADER="{header}"', "-D" + re.sub(r"\W", "_", header).upper()]
        try:
            build.compile(source, "-fsyntax-only", *chosen)
        except BrokenError as error:
            raise BrokenError(f"{header} has lost something. {error}") from None
    everything = ['-DHEADER="playfield.h"', "-DPLAYFIELD_H", "-DSIM_CORE_TEXT_H"]
    everything += ["-include", "sim/core/text.h"]
    build.compile(source, *everything, "-shared", "-fPIC", "-Wl,--no-undefined")
    entries, found = structs(build)
    return {
        f"{name} begins with": [
            member.get("name") for member in members if size_of(entries, entries[member["type"]])
        ]
        for name, (_, members) in found.items()
    }


def behaviour(build):
    lines = run(build.compile(HERE / "behaviour.c")).splitlines()
    return dict(line.split(" -> ", 1) for line in lines)


def as_typed(value):
    return value if isinstance(value, str) else json.dumps(value)


def views(build):
    program, facts = build.compile(HERE / "views.c", "-O2"), {}
    for path in sorted((RELEASED / "replays").glob("*.json")):
        run(build.program, "replay", "verify", path)
        replay = json.loads(path.read_text())
        words = [replay["game"], replay["seed"], str(replay["ticks"])]
        words += [
            word for key, value in replay["options"].items() for word in (key, as_typed(value))
        ]
        for level in SIMD_LEVELS:
            setting = [f"PLAYFIELD_SIMD={level}"] if level else ["-u", "PLAYFIELD_SIMD"]
            lines = run("env", *setting, program, *words, input=base64.b64decode(replay["actions"]))
            for name, value in (line.split(" -> ") for line in lines.splitlines()):
                name = f"{path.stem} {name}"
                if facts.setdefault(name, value) != value:
                    facts[name] += f", but {value} with PLAYFIELD_SIMD={level or ''}"
    return facts
