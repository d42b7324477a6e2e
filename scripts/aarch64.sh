#!/usr/bin/env bash
# Builds the golden replays for aarch64, and plays them under qemu-user. That processor's libraries
# are unpacked into the build folder, so the system's own packages stay as they are.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

folder=build-aarch64
sysroot=$root/$folder/sysroot

unpack_libraries() {
    local apt=$root/$folder/apt libraries package
    mapfile -t libraries < <(printf '%s\n' "${build_packages[@]}" | grep '^lib')
    mkdir -p "$apt"/{lists,cache/archives}/partial
    : >"$apt/status"
    local settings=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o "Dir::State::lists=$apt/lists" -o "Dir::State::status=$apt/status"
        -o "Dir::Cache=$apt/cache" -o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)")
    quietly apt-get "${settings[@]}" update
    quietly apt-get "${settings[@]}" install -y --download-only --no-install-recommends "${libraries[@]}"
    for package in "$apt"/cache/archives/*.deb; do
        dpkg-deb --extract "$package" "$sysroot.new"
    done
    # A link to an absolute path would leave the folder.
    find "$sysroot.new" -type l -lname '/*' -print0 | while IFS= read -r -d '' package; do
        ln -sfn "$sysroot$(readlink "$package")" "$package"
    done
    mv "$sysroot.new" "$sysroot"
    rm -rf "$apt"
}

need "${build_packages[@]}" "${cross_packages[@]}"
if [[ $(cat "$sysroot/packages" 2>/dev/null) != "${build_packages[*]}" ]]; then
    rm -rf "${root:?}/$folder"
    unpack_libraries
    echo "${build_packages[*]}" >"$sysroot/packages"
fi
cat >"$root/$folder/cross.ini" <<END
[binaries]
c = ['aarch64-linux-gnu-gcc', '--sysroot=$sysroot']
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'
pkgconfig = 'pkg-config'

[properties]
sys_root = '$sysroot'
pkg_config_libdir = '$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig'

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
configure "$folder" --cross-file "$root/$folder/cross.ini" -Doptimization=2
compile "$folder" tests/games_golden
qemu-aarch64 -L "$sysroot" "$root/$folder/tests/games_golden"
