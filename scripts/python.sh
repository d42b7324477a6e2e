#!/usr/bin/env bash
# Runs the checkout's Python, with its own build, in a virtual environment that it keeps fresh.
#
#   scripts/python.sh test [PYTEST_ARGUMENT...]
#   scripts/python.sh lint
#   scripts/python.sh peers [ROW...]           the benchmark beside other simulators
#   scripts/python.sh run COMMAND...           as in: run python clients/examples/NAME.py
#
# The environment is .venv, or the folder that PLAYFIELD_VENV names. The peers have their own.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

venv=${PLAYFIELD_VENV:-$root/.venv}
export PYTHONPATH=$root/clients/python${PYTHONPATH:+:$PYTHONPATH}
export PLAYFIELD_PROGRAM=${PLAYFIELD_PROGRAM:-$root/build/playfield}

# requirements [GROUP]: a dependency group of pyproject.toml, or else what the package needs.
requirements() {
    "$venv/bin/python" - "$root/pyproject.toml" "$@" <<'END'
import pathlib, sys, tomllib
toml = tomllib.loads(pathlib.Path(sys.argv[1]).read_text())
groups = {"": toml["project"]["dependencies"], **toml["dependency-groups"]}
print(*groups["".join(sys.argv[2:])], sep="\n")
END
}

# install REQUIREMENTS [PIP_OPTION...]: installs these lines, unless that has been done.
install() {
    local list
    list=$venv/installed-$(sha256sum <<<"$1" | cut -c 1-16).txt
    [[ -f $list ]] && return
    echo "Installing ${1//$'\n'/ } in $venv" >&2
    echo "$1" >"$list.new"
    quietly "$venv/bin/python" -m pip install "${@:2}" -r "$list.new" && mv "$list.new" "$list"
}

install_development() {
    install "$(requirements && requirements dev)" && install "$(requirements types)" --no-deps
}

# The benchmark reports a peer that is missing, and goes on with the others.
install_peers() {
    local peer
    install "$(requirements)" || return
    for peer in $(requirements peers); do
        install "$peer" --only-binary=:all: || echo "$peer cannot be installed here" >&2
    done
    for peer in $(requirements peers-alone); do
        install "$peer" --only-binary=:all: --no-deps || echo "$peer cannot be installed here" >&2
    done
}

# enter INSTALLER: makes the environment if need be, fills it, and puts it first on the path.
# shellcheck disable=SC2094 # the folder is opened only to lock it
enter() {
    mkdir -p "$venv"
    (
        flock 9
        if [[ ! -x $venv/bin/python || ! -x $venv/bin/pip ]]; then
            need "${python_packages[@]}"
            python3 -c 'import tomllib' 2>/dev/null || fail "Python 3.11 or later is needed"
            quietly python3 -m venv --clear "$venv"
            echo '*' >"$venv/.gitignore"
        fi
        "$1"
    ) 9<"$venv"
    export PATH=$venv/bin:$PATH
}

# Builds the program and the extension, and links that into the package. Any Python can load it.
build() {
    need "${build_packages[@]}" "${python_packages[@]}"
    configure build
    local python
    python=$(sed -n 's/^extension_for = //p' "$root/build/meson-private/cmd_line.txt")
    [[ -x $python ]] || quietly meson setup --reconfigure "$root/build" "$root" "-Dextension_for=$venv/bin/python"
    compile build playfield extension
    ln -sfn ../../../build/clients/python/_native.abi3.so "$root/clients/python/playfield/"
}

lint() {
    local status=0 sources
    mapfile -t sources < <(git ls-files --cached --others --exclude-standard -- '*.py' '*.pyi' ':!*tests/*')
    ruff check . || status=1
    ruff format --check . || status=1
    mypy "${sources[@]}" || status=1
    return "$status"
}

case "${1:-}" in
test)
    enter install_development
    build
    cd "$root"
    exec python -m pytest "${@:2}"
    ;;
lint)
    enter install_development
    cd "$root"
    lint
    ;;
peers)
    venv=$venv-peers
    enter install_peers
    build
    exec python "$root/bench/peers/compare.py" "${@:2}"
    ;;
run)
    enter install_development
    build
    exec "${@:2}"
    ;;
*) fail "usage: scripts/python.sh test | lint | peers | run COMMAND..." ;;
esac
