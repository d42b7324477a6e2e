#!/usr/bin/env bash
# Builds the libFuzzer targets of tests/fuzz, with ASan and UBSan, and runs them.
#
#   scripts/fuzz.sh                        each for a fixed number of runs from a fixed seed, for CI
#   scripts/fuzz.sh SECONDS [TARGET...]    each for that long, going on from what it found before
#
# Logs, corpora and failing inputs go to build-asan/fuzz/. Mend a failure, and add its input to
# tests/fuzz/seeds/TARGET/, which the suite fuzz_corpus replays.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

declare -A brief_runs=([request]=100000 [session]=400 [replay]=20000 [scene]=3000 [ilbm]=6000
    [net]=30000 [websocket]=30000)
declare -A dictionaries=([request]='json request' [session]='json replay session'
    [replay]='json replay' [scene]='json scene' [ilbm]=ilbm [net]='json net' [websocket]=websocket)

seconds=${1:-}
targets=("${@:2}")
((${#targets[@]})) || targets=(session scene replay ilbm net request websocket)
[[ $seconds =~ ^([1-9][0-9]*)?$ ]] || fail "usage: scripts/fuzz.sh [SECONDS [TARGET...]]"
for target in "${targets[@]}"; do
    [[ -v brief_runs[$target] ]] || fail "unknown target '$target'; they are: ${!brief_runs[*]}"
done

fuzz() {
    local out=$root/build-asan/fuzz/$1 length=(-max_total_time="$seconds") name
    if [[ ! $seconds ]]; then
        out=$out-brief length=(-seed=1 -runs="${brief_runs[$1]}")
        rm -rf "$out"
    fi
    mkdir -p "$out/corpus"
    for name in ${dictionaries[$1]}; do
        cat "$root/tests/fuzz/words/$name.dict"
    done >"$out/words.dict"
    if PLAYFIELD_FUZZ=$1 "$root/build-asan/tests/fuzz/fuzzer" "${length[@]}" -max_len=4096 \
        -timeout=60 -dict="$out/words.dict" -artifact_prefix="$out/" \
        "$out/corpus" "$root/tests/fuzz/seeds/$1" >"$out/log" 2>&1; then
        sed -nE "s/^#([0-9]+)\s+DONE +cov: ([0-9]+).*/$1: \1 runs reached \2 edges/p" "$out/log"
    else
        tail -n 100 "$out/log"
        echo "$1: FAILED; see $out/log"
        return 1
    fi
}

need "${build_packages[@]}" clang libclang-rt-dev lld
configure_asan
grep -q tests/fuzz/fuzzer "$root/build-asan/build.ninja" ||
    quietly meson configure "$root/build-asan" -Dfuzz=true
compile build-asan tests/fuzz/fuzzer

failed=0
for target in "${targets[@]}"; do
    fuzz "$target" || failed=$((failed + 1))
done
echo "$((${#targets[@]} - failed)) passed, $failed failed"
((failed == 0))
