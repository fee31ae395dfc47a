# Compares two openings.csv files. Needs ranks.awk.
function distance(a, b) {
    return a > b ? a - b : b - a
}

FNR == 1 || $4 == "" { next }

NR == FNR {
    value[$1] = $4
    low[$1] = $5
    high[$1] = $6
    next
}

$1 in value {
    first[++count] = value[$1] + 0
    second[count] = $4 + 0
    inside = first[count] >= $5 && first[count] <= $6
    covered += inside
    total += distance(first[count], second[count])
    printf "%-4s %.2f (%.2f-%.2f)   %.2f (%.2f-%.2f)%s\n", $1, value[$1], low[$1], high[$1], $4, $5, $6,
        inside ? "" : "   outside"
}

END {
    if (!count) {
        print "agreement.sh: the studies value no opening in common" >"/dev/stderr"
        exit 1
    }
    printf "the second study's intervals hold %d of the first's %d values; mean difference %.3f\n", covered, count,
        total / count
    correlation = rank_correlation(first, second, count)
    if (correlation != "")
        printf "rank correlation: %.3f\n", correlation
}
