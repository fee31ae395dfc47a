# Fails if an include points the wrong way: base <- engine <- selfplay <- book, eval-tuning <- cli.
# Usage, from the project's root: awk -f check-includes.awk FILE...

BEGIN {
    FS = "[\"<>]"
    rank["base"] = 1
    rank["engine"] = 2
    rank["selfplay"] = 3
    rank["book"] = rank["eval-tuning"] = 4
    rank["cli"] = 5
    rank["tests"] = rank["scripts"] = rank["examples"] = 6
}

function top_folder(path) {
    sub(/^(\.\/)+/, "", path)
    sub(/\/.*/, "", path)
    return path
}

# The root is on the include path, so angle brackets reach our own headers too.
function is_allowed(from, header, quoted,    to) {
    to = top_folder(header)
    if (header ~ /\.\.\//)
        return 0
    return to in rank ? to == from || rank[to] < rank[from] : !quoted
}

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
    from = top_folder(FILENAME)
    if (from in rank && rank[from] <= rank["cli"] && !is_allowed(from, $2, /include[ \t]*"/)) {
        printf "%s:%d: %s/ may not include %s\n", FILENAME, FNR, from, $2
        failed = 1
    }
}

END { exit failed }
