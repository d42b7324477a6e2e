# shellcheck shell=bash
# Installing, configuring and building, for ./run and .ci/run. Set $root before sourcing this.
# All but test results goes to standard error, so that a command's own output stays clean.
: "${root:?}"

# shellcheck disable=SC2034 # used by the scripts that source this one
{
    build_packages=(gcc libc6-dev make meson ninja-build pkg-config libcjson-dev libcmocka-dev
        libmicrohttpd-dev libpng-dev libsodium-dev libsqlite3-dev libuv1-dev libxxhash-dev
        libgif-dev libmd-dev libutf8proc-dev libwslay-dev libzstd-dev)
    python_packages=(python3 python3-venv python3-dev)
    test_packages=("${python_packages[@]}" g++ netpbm chromium fonts-wqy-microhei nginx
        libnginx-mod-stream)
    bench_packages=(redis-server redis-tools)
    check_packages=(clang clang-format clang-tidy libclang-rt-dev lld shellcheck git)
    cross_packages=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)
    web_packages=(eslint node-typescript)
}

fail() {
    echo "run: $*" >&2
    exit 2
}

# Installs those of the named Debian packages that are missing. Elsewhere, it only lists them.
need() {
    if ! command -v apt-get >/dev/null; then
        if [[ ! -f $root/build/build.ninja ]]; then
            echo "Playfield needs your system's equivalents of these Debian packages: $*" >&2
        fi
        return
    fi
    local installed missing=() package
    installed=$(dpkg-query --show --showformat='${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
    for package; do
        grep -qxF "$package installed" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local as_root=()
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "please have root run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 || echo "Going on with the package lists as they are" >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    echo "$output" >&2
    return 1
}

# configure FOLDER [MESON_OPTION...]: sets a build folder up, once. In CI, warnings are errors.
configure() {
    mkdir -p "$root/$1"
    # shellcheck disable=SC2094 # the folder is opened only to lock it
    (
        flock 9
        [[ -f $root/$1/build.ninja ]] || quietly meson setup "$root/$1" "$root" ${CI:+--werror} "${@:2}"
    ) 9<"$root/$1"
}

# sanitized FOLDER SANITIZERS OPTIMIZATION [MESON_OPTION...]: the same, for clang with sanitizers.
sanitized() {
    CC=clang CC_LD=lld configure "$1" -Db_sanitize="$2" -Db_lundef=false -Doptimization="$3" \
        -Ddebug=false -Dc_args='-gline-tables-only -fno-sanitize-recover=all' "${@:4}"
}

# The suites and the fuzzers share this build.
configure_asan() {
    sanitized build-asan address,undefined 1 -Dfuzz=true
}

# compile FOLDER TARGET...: the lock lets several commands start at once, as a job array's do.
compile() {
    local folder=$root/$1
    if ! flock "$folder" ninja -C "$folder" -n "${@:2}" 2>&1 | grep -q 'no work to do'; then
        echo "Building ${*:2} in $1/" >&2
        quietly flock "$folder" ninja -C "$folder" "${@:2}"
    fi
}

# test_suites FOLDER [SUITE...]: runs cmocka suites, and ends with the count of their tests.
test_suites() {
    local log=$root/$1/meson-logs/testlog.txt status=0
    local targets=(all suites) suite
    if (($# > 1)); then
        targets=(playfield)
        for suite in "${@:2}"; do
            if grep -q "^build tests/$suite:" "$root/$1/build.ninja"; then
                targets+=("tests/$suite")
            else
                targets+=(all) # a script, which may need the libraries and the manual
            fi
        done
    fi
    compile "$1" "${targets[@]}" || return
    # Many suites spend their time waiting for a daemon.
    meson test -C "$root/$1" --no-rebuild --print-errorlogs --num-processes $(($(nproc) + 1)) "${@:2}" ||
        status=1
    local begun passed skipped
    begun=$(grep -ac '^\[ RUN  ' "$log" || true)
    passed=$(grep -ac '^\[  *OK \]' "$log" || true)
    skipped=$(sed -n 's/^\[  SKIPPED \] \([0-9]*\) test.*/\1/p' "$log" | awk '{n += $1} END {print n + 0}')
    local failed=$((begun - passed - skipped))
    # A suite can fail outside its tests, as when a sanitizer finds a leak at exit.
    echo "$1: $passed passed, $((failed > 0 ? failed : status)) failed, $skipped skipped"
    return "$status"
}
