#!/bin/sh
# Installs into a temporary folder, and uses that copy and the Debian package's away from the checkout.
# `make check-install` calls it. FROM_TARBALL=1 also builds from the tarball, which takes a minute more.
set -eu

make=${MAKE:-make}
build=${BUILD:-build}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "install test: $1" >&2
    exit 1
}

# Runs a small study with the copy installed under $1, and leaves it in $work/study.
check_study() (
    cd "$work"
    rm -rf study
    "$1/bin/tengen" run --out study --openings D4 --nodes 200 --games 4 >/dev/null 2>log || fail "$(cat log)"
    grep -q '<img class=chart' study/report.html || fail "the report from $1 has no charts"
    printf 'START 15\nEND\n' | "$1/bin/pbrain-tengen" | grep -q '^OK' || fail "the engine in $1 does not answer"
)

check_library() (
    cd "$work"
    flags=$(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs tengen-book)
    # pkg-config quotes its output for a shell.
    eval "cc -Wall -Wextra -Werror \"\$1/share/doc/tengen/examples/probe_book.c\" $flags -o probe_book"
    ./probe_book study/tengen.book h8 h9 | grep -q i9 || fail 'the example does not find D4 in the book'
)

check_manual() {
    warnings=$(groff -man -k -ww -z "$1/share/man/man1/tengen.1" 2>&1)
    [ -z "$warnings" ] || fail "$warnings"
    bash -n "$1/share/bash-completion/completions/tengen"
}

prefix="$work/with space"
$make -s install PREFIX="$prefix" >/dev/null
check_study "$prefix"
check_library "$prefix"
check_manual "$prefix"
$make -s uninstall PREFIX="$prefix"
left=$(find "$prefix" -type f -o -name 'tengen*')
[ -z "$left" ] || fail "uninstall left $left"

package=$($make -s deb | tail -n 1)
dpkg-deb --field "$package" Depends | grep -q 'libzstd1.*gnuplot' || fail 'the package lacks its dependencies'
dpkg-deb --extract "$package" "$work/package"
check_study "$work/package/usr"

mkdir "$work/source"
tar --extract --file "$($make -s dist)" --directory "$work/source" --strip-components=1
if [ -e .git ]; then
    git ls-files | while read -r file; do
        [ "$file" = .gitignore ] || [ ! -e "$file" ] || [ -e "$work/source/$file" ] || fail "the tarball lacks $file"
    done
fi
if [ -n "${FROM_TARBALL:-}" ]; then
    $make -s -C "$work/source" install BUILD=build PREFIX="$work/from-tarball" >/dev/null
    rm -rf "$work/source"
    check_study "$work/from-tarball"
fi
echo "install test: the installed copy, the package and the tarball of $build are sound"
