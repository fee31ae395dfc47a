#!/bin/sh
# Installs from this build and from the Debian package, and uses each copy away from its source. Then checks that
# the tarball of a fresh clone holds all of that clone. `make check-install` calls it.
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
    [ -s study/plots/openings.svg ] || fail "the study from $1 left no plots"
    printf 'START 15\nEND\n' | "$1/bin/pbrain-tengen" | grep -q '^OK' || fail "the engine in $1 does not answer"
)

# With no book named, the copy under $1 must answer as the shipped book does.
check_default_book() (
    [ -e data/tengen.book ] || return 0
    expected=$("$1/bin/tengen" book query data/tengen.book D4 --json)
    cd "$work"
    found=$(TENGEN_BOOK='' "$1/bin/tengen" book query D4 --json) || fail "$1 has no default book"
    [ "$found" = "$expected" ] || fail "the default book of $1 is not data/tengen.book"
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
check_default_book "$prefix"
check_library "$prefix"
check_manual "$prefix"
$make -s uninstall PREFIX="$prefix"
left=$(find "$prefix" -type f -o -name 'tengen*')
[ -z "$left" ] || fail "uninstall left $left"

package=$($make -s deb | tail -n 1)
dpkg-deb --field "$package" Depends | grep -q 'libzstd1.*gnuplot' || fail 'the package lacks its dependencies'
dpkg-deb --extract "$package" "$work/package"
check_study "$work/package/usr"
check_default_book "$work/package/usr"

# The clone holds only what is committed. Outside a repository, this folder stands in for it.
if [ -e .git ]; then
    git -c advice.detachedHead=false clone --quiet "file://$PWD" "$work/clone"
    git -C "$work/clone" ls-files >"$work/tracked"
    tarball=$work/clone/$($make -s -C "$work/clone" dist BUILD=build)
else
    : >"$work/tracked"
    tarball=$($make -s dist)
fi
mkdir "$work/source"
tar --extract --file "$tarball" --directory "$work/source" --strip-components=1
rm -rf "$work/clone"
while read -r file; do
    [ "$file" = .gitignore ] || [ -e "$work/source/$file" ] || fail "the tarball lacks $file"
done <"$work/tracked"
echo "install test: the copies from $build and from the package are sound, and the tarball is whole"
