#!/usr/bin/env bash
# Installs the package as a user would, in new virtual environments outside the checkout.
#
#   check-install.sh [CHECK...]     by default, all but git
#
#   wheel      ./run wheel, with the README's examples, the commands and a plugin of one's own
#   bare       the same wheel and examples in a Debian root that has only Python; it needs root
#   least      the tests on that wheel, with the least versions that pyproject.toml allows
#   newest     the tests on it with the newest Python that it names, from conda-forge, and the newest packages
#   editable   pip install -e, of a copy of the working tree
#   git        from a git+file URL, so from the last commit
set -euo pipefail

root=$(readlink -f "$(dirname "$0")/../..")
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH PLAYFIELD_PROGRAM
need "${build_packages[@]}" "${python_packages[@]}"

skip() {
    echo "0 passed, 1 skipped: $1"
}

wheel=
build_wheel() {
    [[ -z $wheel ]] || return 0
    wheel=$("$root/run" wheel "$scratch/dist")
    if python3 -m zipfile --list "$wheel" | grep __pycache__ >&2; then
        fail "the wheel holds caches; exclude them in clients/python/meson.build"
    fi
}

# install FOLDER PIP_ARGUMENT...: makes an environment, with $python if that is set.
install() {
    "${python:-python3}" -m venv "$1"
    quietly "$1/bin/pip" install "${@:2}"
}

awk '/^```/ {inside = $0 == "```python"; next} inside' "$root/README.md" >example.py
grep -q playfield example.py
cat >>example.py <<'END'

import importlib.resources, urllib.request

package = importlib.resources.files("playfield")
assert playfield.program() == str(package / "bin" / "playfield"), playfield.program()
assert (package / "py.typed").is_file()
with playfield.Daemon(http=True) as daemon:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert b"Playfield" in opener.open(f"http://127.0.0.1:{daemon.http_port}/").read()
END

# use FOLDER [LAUNCHER...]: the example and the commands.
use() {
    quietly "${@:2}" "$1/bin/python" -W error example.py
    quietly "${@:2}" "$1/bin/playfield" odds transfer --policy c64 --policy c64 --episodes 1e5
    quietly "${@:2}" "$1/bin/playfield-mcp" --help
}

own_game() {
    (mkdir "$1/work" && cd "$1/work" &&
        PATH=$scratch/$1/bin:$PATH quietly python "$root/packaging/test-own-game.py")
}

check_wheel() {
    build_wheel
    install wheel "$wheel"
    use wheel
    own_game wheel
}

check_git() {
    install git "git+file://$root"
    use git
}

check_editable() {
    mkdir checkout
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --files-from - -c | tar -C checkout -x
    # The wheel has had the optimiser, which takes most of a build's time.
    install editable -e ./checkout --config-settings=setup-args=-Doptimization=0
    use editable
    own_game editable
    echo 'EDITED = True' >>checkout/clients/python/playfield/__init__.py
    editable/bin/python -c 'from playfield import EDITED'
}

# The root has no network, so the wheels are fetched beforehand, for the Python of this system.
check_bare() {
    if ! unshare --mount chroot / true 2>/dev/null; then
        skip "it needs the right to chroot"
        return
    fi
    need debootstrap
    build_wheel
    quietly debootstrap --variant=minbase --include=python3-venv "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" bare
    python=/usr/bin/python3 install fetcher pip
    quietly fetcher/bin/pip download --dest bare/wheels "$wheel"
    cp example.py bare/
    if [[ -e bare/usr/bin/cc ]] || compgen -G 'bare/usr/lib/*/libuv*'; then
        fail "the root is not bare"
    fi
    local inside=(unshare --mount-proc=/proc --root=bare --fork --pid env -i PATH=/usr/bin:/bin)
    "${inside[@]}" python3 -m venv /venv
    quietly "${inside[@]}" /venv/bin/pip install --no-index --find-links /wheels playfield
    use /venv "${inside[@]}"
}

# Runs the tests of the environments, which need no checkout.
test_in() {
    "$1/bin/python" -c 'import gymnasium, numpy, sys; print(sys.version.split()[0], gymnasium.__version__, numpy.__version__)'
    "$1/bin/python" -m pytest -p no:cacheprovider --basetemp "$scratch/t" -n "$(nproc)" \
        "$root"/clients/python/tests/test_{client,connection,daemon,env,fairness,mishaps,pettingzoo,pipeline,promises,state,vector}.py
}

test_tools=(pytest pytest-timeout pytest-xdist mcp open_spiel pygame-ce supersuit opencv-python-headless)

check_least() {
    build_wheel
    local least
    mapfile -t least < <(sed -n 's/^dependencies = //p' "$root/pyproject.toml" | grep -oE '[a-z]+>=[0-9.]+' | sed 's/>=\(.*\)/==\1.*/')
    python=/usr/bin/python3 install least --no-compile "$wheel" "${least[@]}" "${test_tools[@]}"
    test_in least
}

check_newest() {
    if ! command -v micromamba >/dev/null; then
        skip "it needs micromamba"
        return
    fi
    build_wheel
    quietly micromamba create --yes --root-prefix "$scratch/mamba" --prefix "$scratch/conda" --channel conda-forge \
        "python=$(grep -oP 'Python :: \K[0-9.]+' "$root/pyproject.toml" | tail -n 1)"
    python=conda/bin/python install newest --no-compile "$wheel" "${test_tools[@]}"
    test_in newest
}

checks=("$@")
((${#checks[@]})) || checks=(wheel bare editable least newest)
for check in "${checks[@]}"; do
    declare -F "check_$check" >/dev/null || fail "there is no check called '$check'"
    "check_$check"
    echo "The check '$check' is done."
done
