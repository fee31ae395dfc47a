#!/bin/bash
# Runs the ```sh blocks of a page of the manual as one script, in the working folder, with tengen from the PATH.
# Usage: run-page.sh PAGE NAME=VALUE...
# With such arguments, the page's first block sets its sizes as shell variables, one a line, and they replace every one.
set -euo pipefail

page=$1
shift

# Other lines become blank, so that an error's line number is the page's.
script=$(SIZES="$*" awk '
    function refuse(reason) {
        print FILENAME ":" FNR ": " reason >"/dev/stderr"
        exit 1
    }
    /^```/ { in_block = $0 == "```sh"; blocks += in_block }
    /^```/ || !in_block { print ""; next }
    blocks > 1 || !ENVIRON["SIZES"] { print; commands++; next }
    {
        if (!match($0, /^[a-z_]+=/) || !match(" " ENVIRON["SIZES"], " " substr($0, 1, RLENGTH) "[^ ]*"))
            refuse("the test has no small value for " $0)
        print substr(ENVIRON["SIZES"], RSTART, RLENGTH - 1)
    }
    END { if (!commands) refuse("no commands were found") }' "$page")

bash -Eeuo pipefail -c "trap 'echo \"\$0:\$LINENO: this command failed\" >&2' ERR; $script" "$page"
