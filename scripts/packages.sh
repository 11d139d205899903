# shellcheck shell=sh
# Sourced by the other scripts: the system packages that they need on Debian and Ubuntu.

# shellcheck disable=SC2034
WINDOW_PACKAGES='gcc libc6-dev libvulkan1 mesa-vulkan-drivers libx11-xcb1 libxkbcommon-x11-0 libxcursor1 libxi6
    libxrandr2 fontconfig fonts-noto-cjk zenity'
# shellcheck disable=SC2034
TEST_PACKAGES='xvfb xdotool'

# Names and installs those of the listed packages that are missing. Other systems are left as they are.
install_missing() {
    command -v apt-get >/dev/null || return 0
    missing=
    for package in $1; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0

    echo "Installing missing system packages:$missing" >&2
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing >&2
}

require_cargo() {
    PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"
    command -v cargo >/dev/null && return 0
    echo "cargo was not found. Install Rust from https://rustup.rs and run this again." >&2
    exit 1
}

# Puts a toolchain that has these targets first on the path: rustup's, or where rustup cannot add them, conda-forge's.
require_targets() {
    rustup target add "$@" 2>/dev/null && return 0
    if ! command -v micromamba >/dev/null; then
        echo "\`rustup target add $*\` failed, and micromamba, which could install them instead, was not found." >&2
        exit 1
    fi
    # conda-forge's 1.95 lacks some targets.
    version=1.96.0
    toolchain="${XDG_CACHE_HOME:-$HOME/.cache}/shadebook/rust-$version"
    packages="rust=$version"
    missing=
    for target in "$@"; do
        packages="$packages rust-std-$target=$version"
        [ -d "$toolchain/lib/rustlib/$target" ] || missing=yes
    done
    if [ -n "$missing" ]; then
        echo "Installing into $toolchain: $packages" >&2
        # shellcheck disable=SC2086
        micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge $packages >&2
    fi
    PATH="$toolchain/bin:$PATH"
}
