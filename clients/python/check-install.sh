#!/usr/bin/env bash
# Installs the package as a user would, in a new virtual environment outside the checkout, and runs
# the README's Python example and the commands there.
#
#   check-install.sh wheel    from a wheel of the working tree
#   check-install.sh git      from a git+file URL, so from the last commit
set -euo pipefail

root=$(readlink -f "$(dirname "$0")/../..")
if [[ ${1:-} != wheel && ${1:-} != git ]]; then
    echo "usage: check-install.sh wheel | git" >&2
    exit 2
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH PLAYFIELD_PROGRAM
python3 -m venv venv

if [[ $1 == wheel ]]; then
    venv/bin/pip wheel --quiet --no-deps "$root"
    package=$(echo ./playfield-*.whl)
    if python3 -m zipfile --list "$package" | grep __pycache__ >&2; then
        echo "The wheel holds caches; exclude them in clients/python/meson.build" >&2
        exit 1
    fi
else
    package=git+file://$root
fi
venv/bin/pip install --quiet "$package"

awk '/^```/ {inside = $0 == "```python"; next} inside' "$root/README.md" >example.py
grep -q playfield example.py
venv/bin/python -W error example.py
venv/bin/playfield odds transfer --policy c64 --policy c64 --episodes 1e5 --seed 1
venv/bin/playfield-mcp --help >/dev/null

venv/bin/python - <<'END'
import pathlib, urllib.request
import playfield

package = pathlib.Path(playfield.__file__).parent
assert playfield.program() == str(package / "bin/playfield"), playfield.program()
assert (package / "py.typed").exists()
with playfield.Daemon(http=True) as daemon:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert b"Playfield" in opener.open(f"http://127.0.0.1:{daemon.http_port}/").read()
END
echo "The $1 install works."
