# Fails if an include points the wrong way, or if folders include each other in a circle, at any depth.
# The way is: base <- engine <- formats <- selfplay <- book, eval-tuning <- web <- cli.
# Usage, from the project's root: awk -f check-includes.awk FILE...

BEGIN {
    FS = "[\"<>]"
    rank["base"] = 1
    rank["engine"] = 2
    rank["formats"] = 3
    rank["selfplay"] = 4
    rank["book"] = rank["eval-tuning"] = 5
    rank["web"] = 6
    rank["cli"] = 7
    rank["tests"] = rank["scripts"] = rank["examples"] = 8
}

function plain(path) {
    sub(/^(\.\/)+/, "", path)
    return path
}

function top_folder(path) {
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

# Records the include between the two folders at which the paths part. A folder stands for all that it holds,
# except beside its own subfolders, where it stands for its loose files.
function note_edge(file, header,    a, b, a_count, b_count, i, common, from, to) {
    a_count = split(file, a, "/")
    b_count = split(header, b, "/")
    for (i = 1; i < a_count && i < b_count && a[i] == b[i]; i++)
        common = common a[i] "/"
    from = common (i < a_count ? a[i] "/" : "*")
    to = common (i < b_count ? b[i] "/" : "*")
    if (from != to && !((from, to) in place)) {
        place[from, to] = FILENAME ":" FNR
        reaches[from, to] = folders[from] = folders[to] = 1
    }
}

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
    from = top_folder(plain(FILENAME))
    if (!(from in rank) || rank[from] > rank["cli"])
        next
    if (!is_allowed(from, $2, /include[ \t]*"/)) {
        printf "%s:%d: %s/ may not include %s\n", FILENAME, FNR, from, $2
        failed = 1
    } else if (top_folder($2) == from) {
        note_edge(plain(FILENAME), $2)
    }
}

END {
    for (via in folders)
        for (from in folders)
            for (to in folders)
                if ((from, via) in reaches && (via, to) in reaches)
                    reaches[from, to] = 1
    for (from in folders) {
        for (to in folders) {
            if ((from, to) in place && (to, from) in reaches) {
                printf "%s: %s includes %s, which leads back to it\n", place[from, to], from, to
                failed = 1
            }
        }
    }
    exit failed
}
