#!/usr/bin/env python3
"""library.py BUILD: the installed library exports just what its headers declare and
packaging/exports.txt lists, and C and C++ can include any header alone, or all together."""

import re
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "promises"))
from build_under_test import BrokenError, Build, run

LISTED = Path(__file__).parents[2] / "packaging/exports.txt"
COMPILERS = [["cc", "-x", "c", "-std=c11"], ["c++", "-x", "c++", "-std=c++17"]]


def headers_of(build):
    return sorted(str(path.relative_to(build.headers)) for path in build.headers.rglob("*.h"))


def exported(build):
    table = run("nm", "-D", "--defined-only", build.libraries / "libplayfield.so")
    return {line.split()[-1] for line in table.splitlines()}


def including(headers):
    return "".join(f"#include <{header}>\n" for header in headers)


def exports_are_listed(build):
    odd = exported(build) ^ set(LISTED.read_text().split())
    if odd:
        raise BrokenError(f"exported or in {LISTED.name}, but not both: {' '.join(sorted(odd))}")


def exports_are_declared_and_link(build):
    text = "".join((build.headers / header).read_text() for header in headers_of(build))
    declared = set(
        re.findall(r"\bpf_\w+(?=\(|\[)", "".join(re.findall(r"^PF_API [^;]*", text, re.M)))
    )
    uses = "".join(f"(const void *)&{name}," for name in exported(build) | declared)
    source = including(headers_of(build)) + f"const void *all[] = {{{uses}}}; int main(void) {{}}"
    for compiler in COMPILERS:
        run(*compiler, "-", "-o", build.scratch / "all", *build.flags, input=source.encode())


def headers_stand_alone_and_together(build):
    headers = headers_of(build)
    groups = [[header] for header in headers] + [headers, headers[::-1]]
    sources = [build.scratch / f"group{i}.c" for i in range(len(groups))]
    for source, group in zip(sources, groups, strict=True):
        source.write_text(including(group))
    for compiler in COMPILERS:
        run(
            *compiler,
            "-Wall",
            "-Wextra",
            "-Werror",
            "-fsyntax-only",
            *sources,
            f"-I{build.headers}",
        )


def main():
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        build = Build(Path(sys.argv[1]).resolve(), Path(scratch))
        for test in (
            exports_are_listed,
            exports_are_declared_and_link,
            headers_stand_alone_and_together,
        ):
            print(f"[ RUN      ] {test.__name__}")  # cmocka's form, which ./run test counts
            try:
                test(build)
                print(f"[       OK ] {test.__name__}")
            except BrokenError as error:
                print(f"{error}\n[  FAILED  ] {test.__name__}")
                failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main())
