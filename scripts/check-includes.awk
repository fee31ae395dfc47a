# Fails if an include points the wrong way: base <- engine <- selfplay <- book, eval-tuning <- cli.
# Usage: awk -f check-includes.awk FILE...

BEGIN {
    FS = "\""
    rank["base"] = 1
    rank["engine"] = 2
    rank["selfplay"] = 3
    rank["book"] = rank["eval-tuning"] = 4
    rank["cli"] = 5
}

function top_folder(path) {
    sub(/\/.*/, "", path)
    return path
}

/^# *include "/ {
    from = top_folder(FILENAME)
    to = top_folder($2)
    if (from in rank && from != to && !(to in rank && rank[to] < rank[from])) {
        printf "%s:%d: %s/ may not include %s\n", FILENAME, FNR, from, $2
        failed = 1
    }
}

END { exit failed }
