# Reads verdicts from standard input and values from the CSV file named by $VALUES, and prints Spearman's
# rank correlation. Needs ranks.awk.
function fail(message) {
    print "theory.sh: " message >"/dev/stderr"
    failed = 1
    exit 1
}

BEGIN {
    grade_count = split("sure white win,slight white,equal,slight black,black advantage,sure black win", names, ",")
    for (i = 1; i <= grade_count; i++)
        grade_of[names[i]] = i
    while ((status = getline line <ENVIRON["VALUES"]) > 0)
        if (split(line, fields, ",") && fields[4] != "")
            value_of[fields[1]] = fields[4]
    if (status < 0)
        fail("cannot read " ENVIRON["VALUES"])
}

{ sub(/\r$/, "") }

NR == 1 {
    for (column = 1; column <= NF && $column !~ /^verdict/; column++)
        continue
    if (column > NF)
        fail("the table has no column of verdicts")
    next
}

NF {
    if (!(tolower($column) in grade_of))
        fail("line " NR " of the table: unknown verdict '" $column "'")
    if (!($1 in value_of))
        fail("the study has no value for " $1)
    codes[++count] = $1
    grades[count] = grade_of[tolower($column)]
    values[count] = value_of[$1] + 0
}

END {
    if (failed)
        exit 1
    for (grade = grade_count; grade >= 1; grade--) {
        printf "%-16s", names[grade]
        for (i = 1; i <= count; i++)
            if (grades[i] == grade)
                printf " %s %.2f", codes[i], values[i]
        printf "\n"
    }
    correlation = rank_correlation(grades, values, count)
    if (correlation == "")
        fail("there is nothing to rank")
    printf "rank correlation over %d openings: %.3f\n", count, correlation
}
