#!/bin/sh
# Turns an installed tree into a Debian package. `make deb` calls it.
# Usage: deb.sh WORK VERSION OUT      The tree is in WORK/debian/tengen; the package goes to the folder OUT.
set -eu
umask 022

work=$1
version=$2
root=$work/debian/tengen
architecture=$(dpkg --print-architecture)
package=$3/tengen_${version}_$architecture.deb

strip "$root"/usr/bin/*
gzip -9n "$root"/usr/share/man/man1/*
mv "$root/usr/share/doc/tengen/LICENSE" "$root/usr/share/doc/tengen/copyright"

# dpkg-shlibdeps works only beside a debian/control, though it needs nothing from it.
mkdir -p "$root/DEBIAN"
echo 'Source: tengen' >"$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O debian/tengen/usr/bin/*)

cat >"$root/DEBIAN/control" <<END
Package: tengen
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The Tengen authors} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, gnuplot-nox | gnuplot
Suggests: libzstd-dev, slurm-client
Section: games
Priority: optional
Description: Renju engine, self-play runner and opening book
 Tengen plays Renju against itself on all cores or on a Slurm cluster, and
 compiles the games into an opening book and a report that say how far each
 opening favours Black. It includes a Gomocup engine and a C library that
 reads its books.
END
(cd "$root" && find usr -type f -exec md5sum {} + | sort -k 2 >DEBIAN/md5sums)
chmod -R u=rwX,go=rX "$root"
chmod -R g-s "$root"
dpkg-deb --root-owner-group --build "$root" "$package" >/dev/null
echo "$package"
