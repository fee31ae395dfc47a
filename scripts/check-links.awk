# Fails if a relative link in a Markdown file leads to no file, or to no heading of that file.
# Usage: awk -f check-links.awk FILE...

function exists(path) {
    gsub(/'/, "'\\''", path)
    return system("test -e '" path "'") == 0
}

# As GitHub makes them: lower case, without punctuation, and with hyphens for spaces.
function anchor_of(heading) {
    sub(/^#+ +/, "", heading)
    gsub(/\]\([^)]*\)/, "", heading)
    gsub(/[][!"#$%&'()*+,.\/:;<=>?@\\^`{|}~]/, "", heading)
    gsub(/ /, "-", heading)
    return tolower(heading)
}

function has_heading(path, anchor,    line, in_code, found) {
    while ((getline line <path) > 0) {
        if (line ~ /^ *```/)
            in_code = !in_code
        found += !in_code && line ~ /^#+ / && anchor_of(line) == anchor
    }
    close(path)
    return found
}

function refuse(link, reason) {
    printf "%s:%d: %s: %s\n", FILENAME, FNR, link, reason
    failed = 1
}

function check(link,    parts, folder, path) {
    split(link, parts, "#")
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
    path = parts[1] == "" ? FILENAME : folder parts[1]
    if (!exists(path))
        refuse(link, "no such file")
    else if (parts[2] != "" && path ~ /\.md$/ && !has_heading(path, parts[2]))
        refuse(link, "no such heading")
}

FNR == 1 { fenced = 0 }
/^ *```/ { fenced = !fenced }

!fenced {
    rest = $0
    gsub(/`[^`]*`/, "", rest)
    while (match(rest, /\]\([^) ]+/)) {
        link = substr(rest, RSTART + 2, RLENGTH - 2)
        rest = substr(rest, RSTART + RLENGTH)
        if (link !~ /^[a-z]+:/)
            check(link)
    }
}

END { exit failed }
