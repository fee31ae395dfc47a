#!/bin/sh
# Finds what this machine lacks and installs it from Debian's or Ubuntu's packages.
# Usage: setup.sh [--check] GROUP...
# A GROUP is build, run, test, bench, fuzz, cluster or ci. --check only names what is missing.
set -eu

missing=

need_program() {
    command -v "$1" >/dev/null 2>&1 || missing="$missing $2"
}

need_library() {
    "${PKG_CONFIG:-pkg-config}" --exists "$1" 2>/dev/null || missing="$missing $2"
}

need_package() {
    dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed' || missing="$missing $1"
}

find_missing() {
    case $1 in
    build)
        compiler=${CC:-cc}
        need_program "${compiler%% *}" build-essential
        need_program "${PKG_CONFIG:-pkg-config}" pkg-config
        need_library libzstd libzstd-dev
        need_library jansson libjansson-dev
        need_library libxxhash libxxhash-dev
        need_library expat libexpat1-dev
        need_library zlib zlib1g-dev
        need_library glib-2.0 libglib2.0-dev
        need_library libarchive libarchive-dev
        need_library libmicrohttpd libmicrohttpd-dev
        need_library sqlite3 libsqlite3-dev
        need_library openblas libopenblas-serial-dev
        ;;
    run) need_program gnuplot gnuplot-nox ;;
    test) need_library criterion libcriterion-dev ;;
    cluster)
        for package in slurmctld slurmd slurm-client; do
            need_package $package
        done
        ;;
    bench) need_program /usr/bin/time time ;;
    fuzz)
        need_program clang clang
        need_package libomp-dev
        need_package libclang-rt-dev
        ;;
    ci)
        find_missing fuzz
        for program in clang-format clang-tidy shellcheck chromium npm git; do
            need_program $program $program
        done
        need_program aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu
        need_package libc6-dev-arm64-cross
        need_program qemu-aarch64 qemu-user
        need_program groff groff-base
        need_program dpkg-shlibdeps dpkg-dev
        ;;
    *)
        echo "setup.sh: unknown group '$1'" >&2
        exit 2
        ;;
    esac
}

give_up() {
    echo "Tengen needs these packages (Debian and Ubuntu names):$missing" >&2
    echo "$1" >&2
    exit 1
}

install_missing() {
    command -v apt-get >/dev/null 2>&1 || give_up "Install them with this system's package manager, then try again."
    as_root=
    if [ "$(id -u)" -ne 0 ]; then
        command -v sudo >/dev/null 2>&1 || give_up "There is no sudo here: ask an administrator to install them."
        as_root=sudo
    fi
    echo "Installing:$missing" >&2
    # One unreachable source fails the update, though the others may have all that we need.
    $as_root apt-get update -qq >&2 || true
    # shellcheck disable=SC2086 # one word a package
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >&2 ||
        give_up "They could not be installed: see the messages above."
}

check_only=false
if [ "${1:-}" = --check ]; then
    check_only=true
    shift
fi
for group; do
    find_missing "$group"
done
[ -n "$missing" ] || exit 0
if $check_only; then
    give_up "On Debian or Ubuntu, 'make setup' installs them."
fi
install_missing
