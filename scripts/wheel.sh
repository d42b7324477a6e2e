#!/usr/bin/env bash
# Builds a wheel that has the program, the extension and every library that they need, and prints
# its path. It runs on systems whose glibc is no older than this one's.
#
#   scripts/wheel.sh [FOLDER]
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

need "${build_packages[@]}" "${python_packages[@]}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

quietly python3 -m venv "$work/venv"
export PATH=$work/venv/bin:$PATH
quietly pip install auditwheel patchelf
quietly pip wheel --no-deps --wheel-dir "$work/plain" "$root"
quietly auditwheel repair --wheel-dir "$work/repaired" "$work"/plain/*.whl

folder=${1:-$root/dist}
mkdir -p "$folder"
wheel=$(basename "$work"/repaired/*.whl)
mv "$work/repaired/$wheel" "$folder/"
realpath "$folder/$wheel"
