#!/bin/sh
# Checks the types and style of the pages' JavaScript, then tests a real report and a live board in headless Chromium.
# Usage, from the project's root: tests/browser/run.sh TENGEN      CHROMIUM names a browser that is not on PATH.
set -eu

here=tests/browser
if ! cmp -s $here/package-lock.json $here/node_modules/installed-lock.json; then
    (cd $here && npm ci --no-audit --no-fund --ignore-scripts --loglevel=error)
    cp $here/package-lock.json $here/node_modules/installed-lock.json
fi

$here/node_modules/.bin/tsc --project $here
$here/node_modules/.bin/eslint --config $here/eslint.config.mjs --max-warnings 0 web/assets $here
TENGEN=$1 TENGEN_BOOK=data/tengen.book CHROMIUM=${CHROMIUM:-$(command -v chromium)} node --test $here/report.test.mjs $here/live.test.mjs
